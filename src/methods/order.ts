import { probabilities } from "../math/logistic.js";
import { rankShares } from "../math/ranks.js";
import { descendingOrder } from "../math/sort-order.js";
import { sum } from "../math/vector.js";
import { learnerOf, type Order } from "./recipe.js";
import type { Run } from "./run-recipe.js";

export type Ordering = {
  /** Each row's risk, in a form that adds up over a file. */
  readonly values: Float64Array;
  /** What it is worth to read code with this much risk and this many lines. */
  readonly priority: (risk: number, lines: number) => number;
  /** The same for someone who reads only the top of the list, and gains little from a function being short. */
  readonly prominence: (risk: number, lines: number) => number;
};

/** Spreads the odds of a rank about as widely as the history model's own odds. Chosen on the corpus's earlier years. */
const RANK_POWER = 0.6;

const oddsOf = (share: number): number => share / Math.max(1 - share, 1e-12);

/** A run's scores, brought into the range 0 to 1. */
export function unitScores({ model, scores }: Run): Float64Array {
  const { scale } = learnerOf(model.recipe.learner);
  if (scale === "order") return rankShares(scores);
  return scale === "unit" ? scores : probabilities(scores);
}

/**
 * Risk for each line read, by the recipe's own order or else by the `usual` one. Calibrated probabilities may
 * stand in for the scores, as `unit`.
 */
export function orderingOf(run: Run, usual: Order, unit: Float64Array = unitScores(run)): Ordering {
  const { risk, openingLines, leastLines } = run.model.recipe.order ?? usual;
  const values = {
    score: () => unit,
    odds: () => unit.map(oddsOf),
    rank: () => rankShares(run.scores),
    "rank-odds": () => rankShares(run.scores).map((share) => oddsOf(share) ** RANK_POWER),
  }[risk]();
  return {
    values,
    priority: (own, lines) => (openingLines === null ? own : own / (lines + openingLines)),
    prominence: (own, lines) => (leastLines === undefined ? own : own / Math.max(lines, leastLines)),
  };
}

/** Takes rows by priority, passing over any that no longer fits. */
export function flagWithin(budget: number, priority: Float64Array, efforts: Float64Array): Uint8Array {
  const flagged = new Uint8Array(efforts.length);
  let left = budget * sum(efforts);
  for (const i of descendingOrder(priority)) {
    if (efforts[i]! > left) continue;
    flagged[i] = 1;
    left -= efforts[i]!;
  }
  return flagged;
}
