// Boosting asks only which side of 0 each row's log-odds lies on, and asks it hundreds of times.
//
// Each log-likelihood is close to a parabola, so one pass of the SIMD kernel estimates every row. A value
// where the parabola is rough widens its row's doubt, and one where it fails is corrected. The few rows that are
// still too near 0 to call are computed exactly.
import { CERTAIN, LEAST_LIKELIHOOD, evidence, likelihood, type Bayes } from "./model.js";
import { ROUGH_ERROR, heightAt, parabolaOf, trusts, type Parabola } from "./parabola.js";
import { addToLevel, type Levels } from "./rounding.js";
import type { BayesTable } from "./table.js";

const LOG_FLOOR = Math.log(LEAST_LIKELIHOOD);

function correctLevel(
  levels: Levels,
  level: number,
  curve: Parabola,
  sign: number,
  odds: Float64Array,
): void {
  const value = levels.values[level]!;
  const exact = likelihood(value, levels.step, curve.mean, curve.deviation);
  const estimate = heightAt(curve, value);
  addToLevel(levels, level, sign * (Math.log(exact) - estimate), odds);
}

/** Most untrusted values lie so far up that their likelihood is the floor. Gives the highest level that does not. */
function correctFloor(levels: Levels, curve: Parabola, sign: number, odds: Float64Array): number {
  const { step, values } = levels;
  const { mean, bend, peak, deviation } = curve;
  const from = mean + CERTAIN * deviation + step;
  let level = values.length - 1;
  for (; level >= 0 && values[level]! > from; level--) {
    const offset = values[level]! - mean;
    addToLevel(levels, level, sign * (LOG_FLOOR - peak + bend * offset * offset), odds);
  }
  return level;
}

function correctTails(levels: Levels, curve: Parabola, sign: number, { odds, doubts }: BayesTable): void {
  const { values, starts, order } = levels;
  let top = correctFloor(levels, curve, sign, odds);
  for (; top >= 0 && values[top]! > curve.roughHigh; top--) correctLevel(levels, top, curve, sign, odds);
  const roughEnd = starts[top + 1]!;
  while (top >= 0 && values[top]! > curve.high) top--;
  for (let at = starts[top + 1]!; at < roughEnd; at++) doubts[order[at]!]! += ROUGH_ERROR;
  for (let level = 0; level <= top && values[level]! < curve.low; level++)
    correctLevel(levels, level, curve, sign, odds);
}

/** A column too coarse for parabolas is looked up whole. Most rows share its median, which then costs nothing. */
function addCoarseColumn(levels: Levels, model: Bayes, j: number, median: number, odds: Float64Array): void {
  const usual = evidence(model, j, median, levels.step);
  for (let level = 0; level < levels.values.length; level++) {
    const value = levels.values[level]!;
    if (value !== median) addToLevel(levels, level, evidence(model, j, value, levels.step) - usual, odds);
  }
}

/** Fills the table's `odds` with estimates, and its `doubts` with bounds on their errors. */
function estimateOdds(table: BayesTable, model: Bayes): void {
  const { columns, origins, width, cells, squareFactors, linearFactors, odds, doubts, kernels } = table;
  const curves: ({ clean: Parabola; defective: Parabola } | null)[] = [];
  let constant = model.priorLogOdds;
  let largest = 1;
  let error = 0;
  for (let j = 0; j < columns.length; j++) {
    const { step, values } = columns[j]!;
    const origin = origins[j]!;
    const clean = parabolaOf(model.clean, j, columns[j]!);
    const defective = parabolaOf(model.defective, j, columns[j]!);
    if (!trusts(clean, origin) || !trusts(defective, origin)) {
      squareFactors[j] = linearFactors[j] = 0;
      constant += evidence(model, j, origin, step);
      largest -= LOG_FLOOR;
      curves.push(null);
      continue;
    }
    squareFactors[j] = clean.bend - defective.bend;
    linearFactors[j] = 2 * (defective.bend * (defective.mean - origin) - clean.bend * (clean.mean - origin));
    constant += heightAt(defective, origin) - heightAt(clean, origin);
    const extent = values[values.length - 1]! - values[0]!;
    largest += (clean.bend + defective.bend) * extent * (extent + Math.abs(origin));
    error += clean.error + defective.error;
    curves.push({ clean, defective });
  }
  kernels.sumQuadratics({
    x: cells,
    rows: odds.length,
    width,
    a: squareFactors,
    b: linearFactors,
    constant,
    out: odds,
  });
  // The largest terms bring their rounding.
  doubts.fill(error + 16 * columns.length * Number.EPSILON * largest);
  curves.forEach((pair, j) => {
    if (!pair) return addCoarseColumn(columns[j]!, model, j, origins[j]!, odds);
    correctTails(columns[j]!, pair.clean, -1, table);
    correctTails(columns[j]!, pair.defective, 1, table);
  });
}

function exactOdds({ columns, origins, cells, width }: BayesTable, model: Bayes, row: number): number {
  let total = model.priorLogOdds;
  for (let j = 0; j < columns.length; j++) {
    const { step } = columns[j]!;
    total += evidence(model, j, Math.round((cells[row * width + j]! + origins[j]!) / step) * step, step);
  }
  return total;
}

/**
 * Sets the table's `calls` to the model's, exactly as `logOdds` would decide them. Lists the training rows
 * whose call changed, and counts them.
 */
export function classify(table: BayesTable, model: Bayes): number {
  estimateOdds(table, model);
  const { odds, doubts, calls, listed, bases, kernels } = table;
  const doubtful = kernels.listDoubtful(table);
  let changed = 0;
  for (let i = 0; i < doubtful; i++) {
    const row = listed[i]!;
    const disagrees = odds[row]! * calls[row]! < -doubts[row]!;
    if (!disagrees && exactOdds(table, model, row) > 0 === calls[row]! > 0) continue;
    calls[row] = -calls[row]!;
    if (row < bases.length) listed[changed++] = row;
  }
  return changed;
}
