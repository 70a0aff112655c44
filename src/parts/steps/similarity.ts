import { rowStep } from "../contracts/parts.js";
import { columnRanges, countInside } from "../../math/columns.js";

/** The data gravitation of Ma et al. (2012): s / (k − s + 1)², for s of k metrics within the target's ranges. */
export const similarity = rowStep({
  kind: "similarity",
  role: "weight",
  summary: "Weights each row by how many of its metrics lie within the target's ranges.",
  settings: {},
  adapts: true,
  run({ train, target }, _, { note }) {
    const inside = countInside(train.x, columnRanges(target.x));
    if (inside.every((count) => count === 0)) {
      note(
        "No source row has a metric within the target's ranges, so the rows are not weighted by similarity.",
      );
      return train;
    }
    return {
      ...train,
      weights: train.weights.map(
        (weight, i) => (weight * inside[i]!) / (train.x.columns - inside[i]! + 1) ** 2,
      ),
    };
  },
});
