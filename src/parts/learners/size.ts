import { InputError } from "../../base/errors.js";
import { flagAbove, learner, type Scores } from "../contracts/parts.js";
import { choice } from "../contracts/settings.js";
import { median } from "../../math/vector.js";

/** The riskier half is flagged. */
export function rankBySize(lines: Float64Array, sign: number): Scores {
  const scores = new Float64Array(lines.length);
  for (let i = 0; i < lines.length; i++) scores[i] = sign * lines[i]! + 0; // + 0 turns -0 into 0.
  return flagAbove(scores, median(scores));
}

/** ManualDown and ManualUp of Zhou et al. (2018). */
export const size = learner({
  kind: "size",
  summary: "Orders by lines of code, and learns nothing.",
  scale: "order",
  unsupervised: true,
  settings: { first: choice(["largest", "smallest"], "which modules come first") },
  fit: (_, { first }) => ({ sign: first === "largest" ? 1 : -1 }),
  score({ sign }, target) {
    if (!target.size) {
      throw new InputError("Ranking by size needs the target's lines of code. Name that column with --size.");
    }
    return rankBySize(target.size, sign);
  },
  coefficients: ({ sign }, { metrics, sizeMetric }) =>
    metrics.map((name) => (name === sizeMetric ? sign : 0)),
});
