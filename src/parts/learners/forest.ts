import { flagAbove, learner } from "../contracts/parts.js";
import { integer } from "../contracts/settings.js";
import { drawIndices } from "../../math/random.js";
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
  fit({ train }, { trees, depth }, context) {
    const random = context.random();
    const columns = new Int32Array(train.x.columns);
    const drawColumns = (into: Int32Array): void => drawIndices(columns, into, random);
    return withBinned(train, { depth, drawn: Math.floor(Math.sqrt(columns.length)) }, (binned) =>
      growBagged(binned, train.weights, { trees, depth, drawColumns }, random),
    );
  },
  score: (trees, { x }) => flagAbove(baggedProbabilities(sumLeaves(trees, x)), 0.5),
});
