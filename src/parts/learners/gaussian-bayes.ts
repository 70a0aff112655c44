import { flagAbove, learner } from "../contracts/parts.js";
import { real } from "../contracts/settings.js";
import type { Training } from "../contracts/data.js";
import { columnMeans } from "../../math/columns.js";

type Moments = { readonly weight: number; readonly means: number[]; readonly variances: number[] };

/** Weighted means and population variances. A class with no weight has no `Moments`. */
function momentsOf({ x }: Training, weights: Float64Array): Moments | null {
  const { rows, columns, data } = x;
  const origins = columnMeans(x);
  const [sums, squares] = [new Float64Array(columns), new Float64Array(columns)];
  let weight = 0;
  for (let i = 0; i < rows; weight += weights[i++]!) {
    for (let j = 0; j < columns; j++) {
      const offset = data[i * columns + j]! - origins[j]!;
      sums[j]! += weights[i]! * offset;
      squares[j]! += weights[i]! * offset * offset;
    }
  }
  if (weight === 0) return null;
  return {
    weight,
    means: Array.from(sums, (total, j) => origins[j]! + total / weight),
    variances: Array.from(squares, (total, j) => Math.max(total / weight - (sums[j]! / weight) ** 2, 0)),
  };
}

/** The textbook form, which unlike Weka's rounds nothing and has no floor under a likelihood. */
export const gaussianBayes = learner({
  kind: "gaussian-bayes",
  summary: "Naive Bayes with a normal distribution for each class and metric.",
  scale: "log-odds",
  settings: { smoothing: real(0.001, [1e-12, 1], "the share of a metric's variance added to each class's") },
  fit({ train }, { smoothing }) {
    const all = momentsOf(train, train.weights)!;
    const [clean, defective] = [0, 1].map((label) => {
      const weights = train.weights.map((weight, i) => (train.y[i] === label ? weight : 0));
      const { weight, means, variances } = momentsOf(train, weights) ?? { ...all, weight: 0 };
      return { weight, means, variances: variances.map((own, j) => own + smoothing * all.variances[j]!) };
    });
    // Where a filter has left one class only, the other gets odds that are small but finite.
    const [cleanWeight, defectiveWeight] = [clean!, defective!].map(
      ({ weight }) => weight || all.weight / 1e6,
    );
    return { priorLogOdds: Math.log(defectiveWeight! / cleanWeight!), clean: clean!, defective: defective! };
  },
  score({ priorLogOdds, clean, defective }, { x: { rows, columns, data } }) {
    const odds = new Float64Array(rows).fill(priorLogOdds);
    for (let j = 0; j < columns; j++) {
      const [mean0, mean1] = [clean.means[j]!, defective.means[j]!];
      const [variance0, variance1] = [clean.variances[j]!, defective.variances[j]!];
      if (variance0 === 0 || variance1 === 0) continue; // A constant metric says nothing.
      const peak = Math.log(variance0 / variance1);
      for (let i = 0; i < rows; i++) {
        const value = data[i * columns + j]!;
        odds[i]! += (peak + (value - mean0) ** 2 / variance0 - (value - mean1) ** 2 / variance1) / 2;
      }
    }
    return flagAbove(odds, 0);
  },
});
