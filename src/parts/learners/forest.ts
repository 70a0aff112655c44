import { flagAbove, learner } from "../contracts/parts.js";
import { integer } from "../contracts/settings.js";
import { sampleIndices } from "../../math/random.js";
import { baggedProbabilities, growBagged } from "./bagging.js";
import { withBinned } from "./trees/binned.js";
import { sumLeaves } from "./trees/tree.js";

/** Breiman (2001): bagging where each node chooses among √columns columns drawn at random. */
export const forest = learner({
  kind: "forest",
  summary: "A random forest.",
  scale: "unit",
  settings: {
    trees: integer(100, [1, 5000], "how many trees"),
    depth: integer(8, [1, 20], "each tree's depth"),
  },
  fit({ train: { x, y, weights } }, { trees, depth }, context) {
    const random = context.random();
    const drawColumns = (): Int32Array => sampleIndices(x.columns, Math.floor(Math.sqrt(x.columns)), random);
    return withBinned(x, y, depth, (binned) =>
      growBagged(binned, weights, { trees, depth, drawColumns }, random),
    );
  },
  score: (trees, { x }) => flagAbove(baggedProbabilities(sumLeaves(trees, x)), 0.5),
});
