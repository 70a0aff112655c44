// Two variants of SMOTE that grow the rare class where the other class presses on it.
import { rowStep } from "../contracts/parts.js";
import { integer } from "../contracts/settings.js";
import type { Training } from "../contracts/data.js";
import { withNeighbours } from "../../math/neighbours.js";
import { randomIndex } from "../../math/random.js";
import { indicesWhere, range, sum } from "../../math/vector.js";
import { interpolate, oversamplingSettings, shortfall } from "./smote.js";

/** For each of `rows`, the share of its nearest training rows that belong to the other class. */
function rivalShares({ x, y }: Training, rows: Int32Array, neighbours: number): Float64Array {
  const nearest = withNeighbours(x, (search) => search.ofRows(rows, neighbours));
  return Float64Array.from(rows, (row, i) => {
    const around = nearest.rows.subarray(i * nearest.k, (i + 1) * nearest.k);
    return around.filter((other) => y[other] !== y[row]).length / nearest.k;
  });
}

/**
 * Borderline-SMOTE1 of Han, Wang and Mao (2005). A row is on the border when at least half of its neighbours
 * are of the other class, and is noise when all are.
 */
export const borderlineSmote = rowStep({
  kind: "borderline-smote",
  role: "resample",
  summary: "SMOTE from the rare rows that lie on the border between the classes.",
  settings: {
    ...oversamplingSettings,
    "border-neighbours": integer(10, [2, 100], "how many neighbours of any class tell where a row lies"),
  },
  run({ train }, { neighbours, amount, "border-neighbours": borderNeighbours }, context) {
    const { rows, wanted } = shortfall(train.y, amount);
    if (wanted === 0) return train;
    const shares = rivalShares(train, rows, borderNeighbours);
    let border = indicesWhere(rows.length, (i) => shares[i]! >= 0.5 && shares[i]! < 1);
    if (border.length === 0) {
      context.note("No row lies on the border between the classes, so Borderline-SMOTE is plain SMOTE here.");
      border = range(rows.length);
    }
    const random = context.random();
    const parents = new Int32Array(wanted).map(() => border[randomIndex(border.length, random)]!);
    return interpolate(train, rows, parents, neighbours, context);
  },
});

/**
 * He et al. (2008). Of G new rows, a row with a share r of neighbours in the other class gets G · r / Σ r.
 * That is rounded, so the classes end up only nearly equal.
 */
export const adasyn = rowStep({
  kind: "adasyn",
  role: "resample",
  summary: "SMOTE that adds most rows where the rare class has most neighbours of the other.",
  settings: oversamplingSettings,
  run({ train }, { neighbours, amount }, context) {
    const { rows, wanted } = shortfall(train.y, amount);
    if (wanted === 0) return train;
    const shares = rivalShares(train, rows, neighbours);
    if (!(sum(shares) > 0)) {
      context.note("No rare row has a neighbour of the other class, so ADASYN treats them all alike.");
      shares.fill(1);
    }
    const total = sum(shares);
    const parents = Array.from(shares).flatMap((share, i) =>
      Array.from({ length: Math.round((wanted * share) / total) }, () => i),
    );
    return interpolate(train, rows, Int32Array.from(parents), neighbours, context);
  },
});
