// Permutation importance (Breiman, 2001): how much AUC a fitted model loses when one metric's values are shuffled
// among the scored rows. The model is not fitted again, and the labels reach only the measure.
import { InputError } from "../base/errors.js";
import { toggle } from "../base/options/types.js";
import { groupDigits } from "../base/text.js";
import { linearScores } from "../math/logistic.js";
import { column, takeRows, type Matrix } from "../math/matrix.js";
import { permutation, type Random } from "../math/random.js";
import { mean, range, take } from "../math/vector.js";
import { aucOf } from "../measures/order.js";
import { tieGroups } from "../measures/tie-groups.js";
import { hideLabels, type Known, type Unlabelled } from "../parts/contracts/data.js";
import { isFeatureStep, learnerOf, stepOf, type Recipe } from "./recipe.js";
import { runFitted, type FittedRecipe } from "./run-recipe.js";

export type Importance = {
  readonly metric: string;
  /** The AUC that is lost without it. Near 0 or below, the model can do without. */
  readonly aucLost: number;
};

export const IMPORTANCE_OPTION = {
  type: toggle,
  help: "measure how much AUC each metric is worth, by shuffling it",
} as const;

export const SHUFFLES = 10;
/** For a model that must score the whole table again for each metric and shuffle. */
const MOST_RESCORED = 200;

/** Gives the scores of the judged rows when the i-th of them takes metric j from the `order[i]`-th. */
type Rescore = (j: number) => (order: Int32Array) => Float64Array;

/** Whether each metric is scaled by itself and the score follows their weighted sum, so that a shuffle changes one term. */
function isWeightedSum({ steps, learner }: Recipe): boolean {
  const definition = learnerOf(learner);
  const keepsColumns = steps
    .map(stepOf)
    .filter(isFeatureStep)
    .every((step) => step.role === "normalise" && !("rename" in step));
  return keepsColumns && definition.scale !== "order" && "coefficients" in definition;
}

/** Why a model's importance would take too long to measure, or null. */
export function importanceLimit({ recipe, metrics }: FittedRecipe): string | null {
  if (metrics.length <= MOST_RESCORED || isWeightedSum(recipe)) return null;
  return `--importance takes at most ${MOST_RESCORED} metrics with ${recipe.name}, and there are ${groupDigits(metrics.length)}. The default method takes any number.`;
}

function shuffleTerm(
  sums: Float64Array,
  coefficient: number,
  values: Float64Array,
  order: Int32Array,
): Float64Array {
  const shuffled = new Float64Array(sums.length);
  // Rounding takes out the error of the subtraction, which would part ties.
  for (let i = 0; i < sums.length; i++)
    shuffled[i] = Math.round(1e10 * (sums[i]! + coefficient * (values[order[i]!]! - values[i]!)));
  return shuffled;
}

function rescoreSum(model: FittedRecipe, target: Unlabelled, rows: Int32Array): Rescore {
  const { transformed } = runFitted(model, target);
  const coefficients = learnerOf(model.recipe.learner).coefficients!(model.learner, transformed);
  const x = takeRows(transformed.x, rows);
  const sums = linearScores({ coefficients, intercept: 0 }, x);
  return (j) => shuffleTerm.bind(null, sums, coefficients[j]!, column(x, j));
}

function rescoreWhole(model: FittedRecipe, target: Unlabelled, rows: Int32Array): Rescore {
  const { metrics, x, size, sizeMetric } = target;
  const shuffled = (table: Matrix, j: number, order: Int32Array): Matrix => {
    const { columns, data } = table;
    const copy = data.slice();
    rows.forEach((row, i) => (copy[row * columns + j] = data[rows[order[i]!]! * columns + j]!));
    return { ...table, data: copy };
  };
  return (j) => (order) => {
    const lines =
      size && metrics[j] === sizeMetric
        ? shuffled({ rows: x.rows, columns: 1, data: size }, 0, order).data
        : size;
    return take(
      runFitted(model, hideLabels({ ...target, x: shuffled(x, j, order), size: lines })).scores,
      rows,
    );
  };
}

/** Measures on the given rows of the target. Null unless they hold both classes. */
export function importanceOf(
  model: FittedRecipe,
  target: Unlabelled,
  { rows, y }: Known,
  random: Random,
): Importance[] | null {
  if (!y.includes(0) || !y.includes(1)) return null;
  const limit = importanceLimit(model);
  if (limit !== null) throw new InputError(limit);
  const rescore = (isWeightedSum(model.recipe) ? rescoreSum : rescoreWhole)(model, target, rows);
  const auc = (scores: Float64Array): number => aucOf(tieGroups(y, scores))!;
  const whole = auc(rescore(0)(range(rows.length)));
  // Every metric gets the same shuffles, so that chance parts them less.
  const orders = Array.from({ length: SHUFFLES }, () => permutation(rows.length, random));
  return target.metrics
    .map((metric, j) => {
      const scoresIn = rescore(j);
      return { metric, aucLost: mean(orders.map((order) => whole - auc(scoresIn(order)))) };
    })
    .sort((a, b) => b.aucLost - a.aucLost);
}
