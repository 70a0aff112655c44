import { normalCdf } from "../../../math/normal.js";
import { addToLevel, type Levels } from "./rounding.js";

export type Normals = { readonly means: readonly number[]; readonly deviations: readonly number[] };

/** Weka's naive Bayes: a normal distribution for each class and column. */
export type Bayes = { readonly priorLogOdds: number; readonly clean: Normals; readonly defective: Normals };

export const LEAST_LIKELIHOOD = 1e-75;
/** From here on Φ is 1 in doubles. */
export const CERTAIN = 8.5;

/**
 * The normal probability of a rounded value's interval. As in Weka, the difference cancels to nothing in the
 * upper tail long before it would underflow, and the published results depend on that.
 */
export function likelihood(value: number, step: number, mean: number, deviation: number): number {
  const lower = (value - mean - step / 2) / deviation;
  if (lower > CERTAIN) return LEAST_LIKELIHOOD;
  return Math.max(normalCdf((value - mean + step / 2) / deviation) - normalCdf(lower), LEAST_LIKELIHOOD);
}

/** What one rounded value of column `j` adds to the log-odds. */
export function evidence({ clean, defective }: Bayes, j: number, value: number, step: number): number {
  return Math.log(
    likelihood(value, step, defective.means[j]!, defective.deviations[j]!) /
      likelihood(value, step, clean.means[j]!, clean.deviations[j]!),
  );
}

/** ln(P(defective) / P(clean)) for every row, with one likelihood for each distinct value. */
export function logOdds(model: Bayes, columns: readonly Levels[]): Float64Array {
  const odds = new Float64Array(columns[0]!.order.length).fill(model.priorLogOdds);
  columns.forEach((levels, j) => {
    for (let level = 0; level < levels.values.length; level++) {
      addToLevel(levels, level, evidence(model, j, levels.values[level]!, levels.step), odds);
    }
  });
  return odds;
}
