import { flagAbove, learner } from "../contracts/parts.js";
import { integer } from "../contracts/settings.js";
import { randomIndex, type Random } from "../../math/random.js";
import { withBinned, type Binned } from "./trees/binned.js";
import { growTree, type Growth } from "./trees/grow.js";
import { scaleLeaves, sumLeaves, type Tree } from "./trees/tree.js";

/** A bootstrap sample, as each row's weight times the number of times that it was drawn. */
function drawBootstrap({ given, weights, kernels }: Binned, random: Random): void {
  const seedHigh = randomIndex(2 ** 32, random);
  const seedLow = randomIndex(2 ** 32, random);
  kernels.addBootstrap({ seedHigh, seedLow, rows: given.length, weights: given, out: weights.fill(0) });
}

const shareItself = (share: number): number => share;

/** Breiman (1996). The trees' leaves sum to the mean leaf probability. */
export function growBagged(
  binned: Binned,
  weights: Float64Array,
  { trees, depth, drawColumns }: Pick<Growth, "depth" | "drawColumns"> & { readonly trees: number },
  random: Random,
): Tree[] {
  const grown: Tree[] = [];
  binned.given.set(weights);
  while (grown.length < trees) {
    drawBootstrap(binned, random);
    binned.kernels.weighRoot();
    grown.push(scaleLeaves(growTree(binned, { depth, drawColumns, leafValue: shareItself }), 1 / trees));
  }
  return grown;
}

/** Rounding may carry a sum of shares just past 1. Works in place. */
export function baggedProbabilities(sums: Float64Array): Float64Array {
  for (let i = 0; i < sums.length; i++) sums[i] = Math.min(sums[i]!, 1);
  return sums;
}

export const bagging = learner({
  kind: "bagging",
  summary: "Gini trees on bootstrap samples, scored by their mean leaf probability.",
  scale: "unit",
  settings: {
    trees: integer(50, [1, 5000], "how many trees"),
    depth: integer(5, [1, 20], "each tree's depth"),
  },
  fit: ({ train }, { trees, depth }, { random }) =>
    withBinned(train, { depth }, (binned) => growBagged(binned, train.weights, { trees, depth }, random())),
  score: (trees, { x }) => flagAbove(baggedProbabilities(sumLeaves(trees, x)), 0.5),
});
