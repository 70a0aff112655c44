import { flagAbove, learner } from "../contracts/parts.js";
import { integer, real } from "../contracts/settings.js";
import { fitLogistic, linearScores, probabilities } from "../../math/logistic.js";
import { fromColumns, joinColumns, type Matrix } from "../../math/matrix.js";
import { growBoosted } from "./adaboost.js";
import { baggedProbabilities, growBagged } from "./bagging.js";
import { withBinned } from "./trees/binned.js";
import { sumLeaves, type Tree } from "./trees/tree.js";

/** Eq. (4) of the TCA paper: [P_bag, P_boost, Z]. */
function metaFeatures(bagged: readonly Tree[], boostedLogOdds: Float64Array, x: Matrix): Matrix {
  return joinColumns([
    fromColumns([baggedProbabilities(sumLeaves(bagged, x)), probabilities(boostedLogOdds)]),
    x,
  ]);
}

/** As in the paper, the second layer learns from the first layer's scores of its own training rows. */
export const stack = learner({
  kind: "stack",
  summary: "Logistic regression on the scores of bagging and AdaBoost, beside the columns themselves.",
  scale: "unit",
  settings: {
    trees: integer(50, [1, 5000], "how many trees in each ensemble"),
    "bag-depth": integer(5, [1, 20], "the depth of the bagged trees"),
    "boost-depth": integer(3, [1, 20], "the depth of the boosted trees"),
    c: real(1, [1e-9, 1e9], "the inverse strength of the logistic penalty"),
  },
  fit({ train }, { trees, "bag-depth": bagDepth, "boost-depth": boostDepth, c }, { random }) {
    const { x, y, weights } = train;
    const { bagged, boosted } = withBinned(train, { depth: Math.max(bagDepth, boostDepth) }, (binned) => ({
      bagged: growBagged(binned, weights, { trees, depth: bagDepth }, random()),
      boosted: growBoosted(binned, weights, trees, boostDepth),
    }));
    const meta = fitLogistic({ x: metaFeatures(bagged, boosted.logOdds, x), y, weights, penalty: 0.5 / c });
    return { bagged, boosted: boosted.fitted.trees, meta };
  },
  score({ bagged, boosted, meta }, { x }) {
    const features = metaFeatures(bagged, sumLeaves(boosted, x), x);
    return flagAbove(probabilities(linearScores(meta, features)), 0.5);
  },
});
