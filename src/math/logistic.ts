import { InputError } from "../base/errors.js";
import { groupDigits } from "../base/text.js";
import { cholesky, solveLower, solveLowerTransposed } from "./cholesky.js";
import { columnMeans } from "./columns.js";
import { drawSample, withGradient } from "./logistic-tall.js";
import { evaluateWide } from "./logistic-wide.js";
import { stackRows, zeros, type Matrix } from "./matrix.js";
import { refineMinimum } from "./quasi-newton.js";
import { BLOCK, packBlocks } from "./row-blocks.js";
import { addScaled, dot, sum } from "./vector.js";
import { startAt, withWorkspace, type Kernels } from "./workspace.js";

export type Linear = { readonly coefficients: readonly number[]; readonly intercept: number };

export type LogisticProblem = {
  readonly x: Matrix;
  /** From 0 to 1. */
  readonly y: ArrayLike<number>;
  readonly weights: ArrayLike<number>;
  readonly penalty: number;
  /** The coefficients that the penalty pulls towards: zeros unless given. */
  readonly prior?: readonly number[];
};

/** The rows may come as several tables, one below the other, which saves stacking them. */
export type InParts = Omit<LogisticProblem, "x"> & { readonly x: Matrix | readonly Matrix[] };

export type Evaluation = {
  readonly loss: number;
  readonly gradient: Float64Array;
  /** A vector divided by the Hessian, or null if that cannot be found. For the gradient, this is Newton's step. */
  readonly divide: (vector: Float64Array) => Float64Array | null;
};

/** Factoring the Hessian is cubic in the number of columns. Past the first number it is a last resort. */
const [WIDE, MOST_FACTORED] = [400, 2000];
const MOST_STEPS = 100;
/** A search ends with a step that gains less than this for each unit of weight. Newton's last step is the surest. */
const GAIN = { rough: 1e-2, newton: 1e-11, refined: 1e-13 };

export function sigmoid(z: number): number {
  return 1 / (1 + Math.exp(-z));
}

/** The sigmoid of each value. */
export function probabilities(logOdds: Float64Array): Float64Array {
  const result = new Float64Array(logOdds.length);
  for (let i = 0; i < result.length; i++) result[i] = sigmoid(logOdds[i]!);
  return result;
}

export function linearScores(
  { coefficients, intercept }: Linear,
  { rows, columns, data }: Matrix,
): Float64Array {
  const beta = Float64Array.from(coefficients);
  const scores = new Float64Array(rows);
  for (let i = 0; i < rows; i++) {
    let total = intercept;
    for (let j = 0; j < columns; j++) total += beta[j]! * data[i * columns + j]!;
    scores[i] = total;
  }
  return scores;
}

/**
 * Minimises Σᵢ wᵢ · logLoss(yᵢ, βᵀxᵢ + b) + penalty · ‖β − prior‖² by Newton's method.
 *
 * scikit-learn's C is 1 / (2 · penalty). The intercept b is not penalised, so centring the columns changes
 * nothing but the conditioning.
 */
export function fitLogistic(problem: InParts): Linear {
  const { columns } = [problem.x].flat()[0]!;
  const sample = columns <= WIDE ? drawSample(problem, columns) : null;
  return (sample && fitFromSample(problem, sample)) ?? fitByNewton(problem);
}

/** `beta` ends with the intercept at the `means`. */
function linearOf(beta: Float64Array, means: Float64Array): Linear {
  const coefficients = Array.from(beta.subarray(0, means.length));
  return { coefficients, intercept: beta[means.length]! - dot(coefficients, means) };
}

/** Null if the sample is too unlike the whole, as when it lacks the few rows in which a metric is huge. */
function fitFromSample(problem: InParts, sample: LogisticProblem): Linear | null {
  const means = columnMeans(sample.x);
  const weight = sum(sample.weights);
  const { start, divide } = withObjective(sample, means, (evaluate) => {
    const rough = minimise(evaluate, means.length + 1, GAIN.rough * weight)!;
    return { start: rough, divide: evaluate(rough).divide as (vector: Float64Array) => Float64Array };
  });
  const beta = withGradient(problem, means, (gradientAt) =>
    refineMinimum(gradientAt, start, divide, GAIN.refined * weight),
  );
  return beta && linearOf(beta, means);
}

function fitByNewton(problem: InParts): Linear {
  const means = columnMeans(problem.x);
  const columns = means.length;
  const solve = (evaluate: (beta: Float64Array) => Evaluation): Float64Array | null =>
    minimise(evaluate, columns + 1, GAIN.newton * sum(problem.weights));
  const wide = columns > WIDE && { ...problem, x: stackRows([problem.x].flat()) };
  let beta = wide ? solve((point) => evaluateWide(wide, means, point)) : null;
  if (columns <= MOST_FACTORED) beta ??= withObjective(problem, means, solve);
  if (!beta) {
    throw new InputError(
      `Logistic regression does not settle on these ${groupDigits(columns)} metrics. ` +
        "Raise its penalty with --set, or leave some metrics out with --ignore.",
    );
  }
  return linearOf(beta, means);
}

function moved(beta: Float64Array, direction: Float64Array, length: number): Float64Array {
  const result = beta.slice();
  addScaled(result, -length, direction);
  return result;
}

function minimise(
  evaluate: (beta: Float64Array) => Evaluation,
  size: number,
  tolerance: number,
): Float64Array | null {
  let beta: Float64Array = new Float64Array(size);
  let current = evaluate(beta);
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const direction = current.divide(current.gradient);
    if (!direction) return null;
    // Convergence is quadratic, so the last step needs no check.
    if (!(dot(direction, current.gradient) > tolerance)) return moved(beta, direction, 1);
    let length = 1;
    let next = evaluate(moved(beta, direction, length));
    while (!(next.loss < current.loss)) {
      if ((length /= 2) < 1e-9) return beta;
      next = evaluate(moved(beta, direction, length));
    }
    [beta, current] = [moved(beta, direction, length), next];
  }
  return beta;
}

/** Rounding can make the Hessian of huge, collinear columns indefinite. A heavier diagonal mends that. */
function dampedFactor(hessian: Matrix): Matrix {
  for (let damping = 1e-12; damping < 1e3; damping *= 100) {
    const factor = cholesky(hessian);
    if (factor) return factor;
    for (let j = 0; j < hessian.data.length; j += hessian.rows + 1) {
      hessian.data[j]! += damping * (hessian.data[j]! || 1);
    }
  }
  throw new InputError("The metrics' values are too far apart for logistic regression. Rescale them.");
}

function withObjective<Result>(
  { x, y, weights, penalty, prior }: InParts,
  means: Float64Array,
  work: (evaluate: (beta: Float64Array) => Evaluation) => Result,
): Result {
  const size = means.length + 1;
  const layout = {
    blocks: [Float64Array, Math.ceil(y.length / BLOCK) * BLOCK * size],
    beta: [Float64Array, size],
    z: [Float64Array, BLOCK],
    tails: [Float64Array, BLOCK],
    curvatures: [Float64Array, BLOCK],
    // The columns times the curvatures, then the residuals: one product gives the Hessian and the gradient.
    left: [Float64Array, (size + 1) * BLOCK],
    product: [Float64Array, (size + 1) * size],
  } as const;
  return withWorkspace(layout, (arrays, kernels) => {
    let first = 0;
    for (const table of [x].flat()) {
      packBlocks(table, means, size, arrays.blocks, first);
      first += table.rows;
    }
    const objective = Object.assign(arrays, {
      y: new Float64Array(y),
      weights: new Float64Array(weights),
      kernels,
    });
    return work(evaluateAt.bind(null, objective, penalty, prior));
  });
}

function evaluateAt(
  objective: Objective,
  penalty: number,
  prior: LogisticProblem["prior"],
  point: Float64Array,
): Evaluation {
  const size = point.length;
  objective.beta.set(point);
  const totals = zeros(size + 1, size).data;
  let loss = addBlocks(objective, totals);
  const gradient = totals.subarray(size * size);
  for (let j = 0; j < size - 1; j++) {
    const distance = point[j]! - (prior?.[j] ?? 0);
    loss += penalty * distance ** 2;
    gradient[j]! += 2 * penalty * distance;
    totals[j * size + j]! += 2 * penalty;
  }
  let factor: Matrix | undefined;
  const divide = (vector: Float64Array): Float64Array => {
    factor ??= dampedFactor({ rows: size, columns: size, data: totals.subarray(0, size * size) });
    return solveLowerTransposed(factor, solveLower(factor, vector));
  };
  return { loss, gradient, divide };
}

type Objective = Readonly<
  Record<
    "blocks" | "beta" | "z" | "tails" | "curvatures" | "left" | "product" | "y" | "weights",
    Float64Array
  >
> & {
  readonly kernels: Kernels;
};

/** Adds the rows' Hessian, and below it their gradient, to `totals`. Returns their loss. */
function addBlocks(objective: Objective, totals: Float64Array): number {
  const { blocks, beta, z, curvatures, left, product, y, kernels } = objective;
  const size = beta.length;
  let loss = 0;
  for (let start = 0; start < y.length; start += BLOCK) {
    const rows = startAt(blocks, start * size);
    kernels.addRows({ rows, count: size, length: BLOCK, factors: beta, scale: 1, out: z.fill(0) });
    loss += weighBlock(objective, start);
    kernels.scaleColumns({ rows, count: size, length: BLOCK, factors: curvatures, out: left });
    kernels.multiplyLower({
      a: left,
      rowsA: size + 1,
      b: rows,
      rowsB: size,
      length: BLOCK,
      out: product,
    });
    addScaled(totals, 1, product);
  }
  return loss;
}

/** Fills the curvatures and residuals of the rows from `start` on, and returns their loss. */
function weighBlock({ y, weights, z, tails, curvatures, left, kernels }: Objective, start: number): number {
  for (let i = 0; i < BLOCK; i++) tails[i] = -Math.abs(z[i]!);
  kernels.exponentiate({ values: tails, length: BLOCK });
  const residuals = left.length - BLOCK;
  let loss = 0;
  let product = 1;
  for (let i = 0, end = Math.min(BLOCK, y.length - start); i < end; i++) {
    const weight = weights[start + i]!;
    const margin = z[i]!;
    const likelier = 1 / (1 + tails[i]!);
    const defective = 0.5 + (2 * Number(margin > 0) - 1) * (likelier - 0.5);
    loss += weight * ((margin + Math.abs(margin)) / 2 - y[start + i]! * margin);
    left[residuals + i] = weight * (defective - y[start + i]!);
    curvatures[i] = weight * tails[i]! * likelier * likelier;
    // A run of equal weights shares one logarithm.
    product *= likelier;
    if (i + 1 < end && weights[start + i + 1] === weight) continue;
    loss -= weight * Math.log(product);
    product = 1;
  }
  return loss;
}
