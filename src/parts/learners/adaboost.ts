import { flagAbove, learner } from "../contracts/parts.js";
import { integer } from "../contracts/settings.js";
import { probabilities } from "../../math/logistic.js";
import { scale, sum } from "../../math/vector.js";
import { withBinned, type Binned } from "./trees/binned.js";
import { growTree } from "./trees/grow.js";
import { scaleLeaves, sumLeaves, type Tree } from "./trees/tree.js";

/** The trees' leaves sum to the log-odds. `errors` holds each round's weighted error. */
export type Boosted = { readonly trees: readonly Tree[]; readonly errors: readonly number[] };

function weighListed({ weights, listed }: Binned, count: number): number {
  let total = 0;
  for (let at = 0; at < count; at++) total += weights[listed[at]!]!;
  return total;
}

/** Multiplies the listed rows' weights by eᵅ, and adds α to what they have `missed`. */
function boostListed({ weights, listed }: Binned, count: number, alpha: number, missed: Float64Array): void {
  const factor = Math.exp(alpha);
  for (let at = 0; at < count; at++) {
    const row = listed[at]!;
    weights[row]! *= factor;
    missed[row]! += alpha;
  }
}

/** 2 Σ α h / Σ α, where h is a row's own class except in the rounds that missed it. */
function ownLogOdds(y: Uint8Array, missed: Float64Array, alphas: number): Float64Array {
  const logOdds = new Float64Array(y.length);
  for (let i = 0; i < y.length && alphas > 0; i++)
    logOdds[i] = (2 * y[i]! - 1) * (2 - (4 * missed[i]!) / alphas);
  return logOdds;
}

const voteOf = (share: number): number => (share > 0.5 ? 1 : -1);

/** The weights are never normalised, and at most double in a round. So they are rescaled only now and then. */
const HEAVIEST = 1e30;

/**
 * SAMME (Zhu et al., 2009) for two classes: α = ln((1 − ε) / ε), and wrong rows are multiplied by eᵅ.
 * The probability is scikit-learn's, σ(2 Σ α h / Σ α) with h = ±1. Also gives the log-odds of the training rows
 * that have any weight.
 */
export function growBoosted(
  binned: Binned,
  weights: Float64Array,
  rounds: number,
  depth: number,
): { readonly fitted: Boosted; readonly logOdds: Float64Array } {
  const kept: { tree: Tree; error: number; alpha: number }[] = [];
  const { kernels, listed } = binned;
  const missed = new Float64Array(weights.length);
  let total = Infinity;
  binned.weights.set(weights);
  kernels.startVoting();
  while (kept.length < rounds) {
    if (total > HEAVIEST) {
      scale(binned.weights, 1 / sum(binned.weights));
      kernels.weighRoot();
      total = 1;
    }
    const tree = growTree(binned, { depth, leafValue: voteOf, votes: true });
    const wrong = kernels.listMisvoted({ listed });
    const error = weighListed(binned, wrong) / total;
    if (error > 0.5 - 1e-12) break;
    const odds = (1 - error) / error;
    const alpha = error > 0 ? Math.log(odds) : 1;
    kept.push({ tree, error, alpha });
    if (error === 0) break;
    // Only the wrong rows change, so the root's histogram takes their increase and is not built again.
    kernels.addToRoot({ listed, count: wrong, scale: odds - 1 });
    boostListed(binned, wrong, alpha, missed);
    total *= 2 * (1 - error);
  }
  const alphas = sum(kept.map(({ alpha }) => alpha));
  const trees = kept.map(({ tree, alpha }) => scaleLeaves(tree, (2 * alpha) / alphas));
  return {
    fitted: { trees, errors: kept.map(({ error }) => error) },
    logOdds: ownLogOdds(binned.y, missed, alphas),
  };
}

export const adaboost = learner({
  kind: "adaboost",
  summary: "AdaBoost (SAMME) over Gini trees.",
  scale: "unit",
  settings: {
    trees: integer(50, [1, 5000], "how many rounds"),
    depth: integer(3, [1, 20], "each tree's depth"),
  },
  fit: ({ train }, { trees, depth }) =>
    withBinned(train, { depth }, (binned) => growBoosted(binned, train.weights, trees, depth).fitted),
  score: ({ trees }, { x }) => flagAbove(probabilities(sumLeaves(trees, x)), 0.5),
});
