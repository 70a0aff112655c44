import { flagAbove, learner } from "../contracts/parts.js";
import { entropyCuts } from "../../math/information.js";
import { column } from "../../math/matrix.js";

/** A value on a cut belongs to the interval below it. */
function intervalOf(cuts: readonly number[], value: number): number {
  let interval = 0;
  while (interval < cuts.length && value > cuts[interval]!) interval++;
  return interval;
}

/**
 * The classifier of Ma et al. (2012). With W the weight of the rows that meet a condition, and nⱼ the number of
 * intervals of metric j:
 *
 *     P(c) = (W(c) + 1) / (W + 2),   P(aⱼ | c) = (W(aⱼ and c) + 1) / (W(c) + nⱼ)
 */
export const discreteBayes = learner({
  kind: "discrete-bayes",
  summary: "Weighted naive Bayes on intervals of each metric, cut where they best separate the classes.",
  scale: "log-odds",
  settings: {},
  fit({ train: { x, y, weights } }) {
    const totals = new Float64Array(2);
    for (let i = 0; i < y.length; i++) totals[y[i]!]! += weights[i]!;
    const columns = Array.from({ length: x.columns }, (_, j) => {
      const values = column(x, j);
      const cuts = entropyCuts(values, y);
      const intervals = cuts.length + 1;
      const cells = new Float64Array(2 * intervals).fill(1);
      for (let i = 0; i < y.length; i++) cells[2 * intervalOf(cuts, values[i]!) + y[i]!]! += weights[i]!;
      const likelihood = (a: number, c: number): number => cells[2 * a + c]! / (totals[c]! + intervals);
      const evidence = Array.from({ length: intervals }, (__, a) =>
        Math.log(likelihood(a, 1) / likelihood(a, 0)),
      );
      return { cuts, evidence };
    });
    return { priorLogOdds: Math.log((totals[1]! + 1) / (totals[0]! + 1)), columns };
  },
  score({ priorLogOdds, columns }, { x }) {
    const odds = new Float64Array(x.rows).fill(priorLogOdds);
    columns.forEach(({ cuts, evidence }, j) => {
      for (let i = 0; i < x.rows; i++) odds[i]! += evidence[intervalOf(cuts, x.data[i * x.columns + j]!)]!;
    });
    return flagAbove(odds, 0);
  },
});
