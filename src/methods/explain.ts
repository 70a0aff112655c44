import type { Unlabelled } from "../parts/contracts/data.js";
import { columnMeans } from "../math/columns.js";
import { fitLogistic } from "../math/logistic.js";
import { mapColumns, takeRows, type Matrix } from "../math/matrix.js";
import { rankShares, replaceWithStandardRanks } from "../math/ranks.js";
import { ascendingOrder } from "../math/sort-order.js";
import { range, sum, take } from "../math/vector.js";
import { learnerOf } from "./recipe.js";
import type { Run } from "./run-recipe.js";

type WeightedSum = {
  readonly metrics: readonly string[];
  readonly x: Matrix;
  readonly coefficients: readonly number[];
};

const REASONS = 3;
const SURROGATE_ROWS = 2000;
const SURROGATE_COLUMNS = 500;

/** For a method that is no weighted sum of metrics: the sum of their ranks that best imitates its order. */
function surrogate({ scores }: Run, target: Unlabelled): WeightedSum {
  const x = mapColumns(target.x, replaceWithStandardRanks);
  const order = ascendingOrder(scores);
  const size = Math.min(order.length, SURROGATE_ROWS);
  const rows = range(size).map((i) => order[Math.floor((i * order.length) / size)]!);
  const problem = {
    x: takeRows(x, rows),
    y: take(rankShares(scores), rows),
    weights: new Float64Array(size).fill(1 / size),
  };
  const coefficients =
    x.columns > SURROGATE_COLUMNS
      ? covariances(problem.x, problem.y)
      : fitLogistic({ ...problem, penalty: 0.01 }).coefficients;
  return { metrics: target.metrics, x, coefficients };
}

/** What a ridge fit tends to as its penalty grows, at no cubic cost. */
function covariances(x: Matrix, shares: Float64Array): number[] {
  return Array.from(
    columnMeans(mapColumns(x, (values) => values.map((value, i) => value * (shares[i]! - 0.5)))),
  );
}

function weightedSum(run: Run, target: Unlabelled): WeightedSum {
  const { model, transformed } = run;
  const original = new Set(target.metrics);
  const coefficients = learnerOf(model.recipe.learner).coefficients?.(model.learner, transformed);
  const exact = coefficients && transformed.metrics.every((name) => original.has(name));
  return exact ? { ...transformed, coefficients } : surrogate(run, target);
}

/** What each metric adds to a row's score. For a method that is no weighted sum, it is that of its surrogate. */
export type Pulls = {
  readonly metrics: readonly string[];
  readonly weights: readonly number[];
  /** The next call overwrites what it gives. */
  readonly pullsOf: (row: number) => Float64Array;
};

/** Pulls are measured from the average row or, so as to owe nothing to the other rows, from a row of zeros. */
export function findPulls(run: Run, target: Unlabelled, from: "average" | "zero" = "average"): Pulls {
  const { metrics, x, coefficients: weights } = weightedSum(run, target);
  const { columns, data } = x;
  const origin = from === "zero" ? new Float64Array(columns) : columnMeans(x);
  const pulls = new Float64Array(columns);
  const pullsOf = (row: number): Float64Array => {
    for (let j = 0; j < columns; j++) pulls[j] = weights[j]! * (data[row * columns + j]! - origin[j]!);
    return pulls;
  };
  return { metrics, weights, pullsOf };
}

/**
 * Gives, for a row, up to three metrics that pull it furthest in the direction of its score, such as "high loc".
 * Rows with the same reasons share one list.
 */
export function explainer(...args: Parameters<typeof findPulls>): (row: number) => readonly string[] {
  const { metrics, weights, pullsOf } = findPulls(...args);
  const columns = metrics.length;
  const lists = new Map<number, readonly string[]>();
  const phrases = metrics.flatMap((name) => [`low ${name}`, `high ${name}`]);
  const picked = new Int32Array(REASONS);

  return (row) => {
    const pulls = pullsOf(row);
    const direction = sum(pulls) < 0 ? -1 : 1;
    let key = 0;
    let found = 0;
    for (; found < REASONS; found++) {
      let strongest = -1;
      let strength = 0;
      for (let j = 0; j < columns; j++) {
        if (direction * pulls[j]! <= strength) continue;
        strongest = j;
        strength = direction * pulls[j]!;
      }
      if (strongest < 0) break;
      pulls[strongest] = 0;
      picked[found] = 2 * strongest + (direction * weights[strongest]! > 0 ? 1 : 0);
      key = key * (phrases.length + 1) + picked[found]! + 1;
    }
    let list = lists.get(key);
    if (!list) lists.set(key, (list = Array.from(picked.subarray(0, found), (phrase) => phrases[phrase]!)));
    return list;
  };
}
