// Nam and Kim (2015), CLAMI: defect prediction on unlabeled datasets.
import { flagAbove, learner, type Scores } from "../contracts/parts.js";
import { rescale, standardScalings } from "../../math/columns.js";
import { fitLogistic, linearScores } from "../../math/logistic.js";
import { column, takeColumns, takeRows, type Matrix } from "../../math/matrix.js";
import { indicesWhere, median, take } from "../../math/vector.js";

/** CLAMI's training rows are always separable. This penalty does little more than keep the fit finite. */
const PENALTY = 1e-3;

/** For each metric, 1 in the rows where it exceeds its median. */
function highValues(x: Matrix): Uint8Array[] {
  return Array.from({ length: x.columns }, (_, j) => {
    const values = column(x, j);
    return flagAbove(values, median(values)).flagged;
  });
}

/** Rows with the same count of high values form a cluster, and the upper half of the clusters is flagged. */
function clusterAndLabel(high: readonly Uint8Array[]): Scores {
  const counts = new Float64Array(high[0]!.length);
  for (const flags of high) for (let i = 0; i < counts.length; i++) counts[i]! += flags[i]!;
  return flagAbove(counts, median([...new Set(counts)]));
}

export const cla = learner({
  kind: "cla",
  summary: "Counts a row's metrics that exceed the target's median.",
  scale: "order",
  unsupervised: true,
  relative: true,
  settings: {},
  fit: () => null,
  score: (_, { x }) => clusterAndLabel(highValues(x)),
});

/**
 * A value violates its row's label when it is high in a clean row, or low in a defective one. CLAMI learns from
 * the metrics with the fewest violations, on the rows that have none there. If those rows lack a class, it takes
 * the metrics with the next fewest.
 */
function scoreByAgreeingRows(x: Matrix): Scores {
  const high = highValues(x);
  const clusters = clusterAndLabel(high);
  const labels = clusters.flagged;
  const violations = high.map((flags) => indicesWhere(x.rows, (i) => flags[i] !== labels[i]).length);
  for (const fewest of new Set(violations.toSorted((a, b) => a - b))) {
    const metrics = indicesWhere(x.columns, (j) => violations[j] === fewest);
    const rows = indicesWhere(x.rows, (i) => metrics.every((j) => high[j]![i] === labels[i]));
    const y = take(labels, rows);
    if (!y.includes(0) || !y.includes(1)) continue;
    const selected = takeColumns(x, metrics);
    const z = rescale(standardScalings(selected), selected);
    const weights = new Float64Array(y.length).fill(1);
    return flagAbove(linearScores(fitLogistic({ x: takeRows(z, rows), y, weights, penalty: PENALTY }), z), 0);
  }
  return clusters;
}

export const clami = learner({
  kind: "clami",
  summary: "Logistic regression on CLA's labels, from the metrics and rows that agree with them best.",
  scale: "order",
  unsupervised: true,
  relative: true,
  settings: {},
  fit: () => null,
  score: (_, { x }) => scoreByAgreeingRows(x),
});
