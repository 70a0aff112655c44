// Logistic regression's objective for wide tables. The Hessian is never formed: its product with a vector takes two
// passes over the table, so time and memory grow with the table and no faster.
import { solveByProducts } from "./conjugate-gradients.js";
import type { Evaluation, LogisticProblem } from "./logistic.js";
import { row, type Matrix } from "./matrix.js";
import { addScaled, dot, sum } from "./vector.js";

/** With X the centred table and a last column of ones: X v. */
function timesTable(x: Matrix, means: Float64Array, vector: Float64Array): Float64Array {
  const offset = vector[x.columns]! - dot(means, vector);
  return new Float64Array(x.rows).map((_, i) => dot(row(x, i), vector) + offset);
}

/** Xᵀ v. */
function timesTransposed(x: Matrix, means: Float64Array, vector: Float64Array): Float64Array {
  const result = new Float64Array(x.columns + 1);
  const slopes = result.subarray(0, x.columns);
  for (let i = 0; i < x.rows; i++) addScaled(slopes, vector[i]!, row(x, i));
  result[x.columns] = sum(vector);
  addScaled(slopes, -result[x.columns]!, means);
  return result;
}

function hessianDiagonal(
  { x, penalty }: LogisticProblem,
  means: Float64Array,
  curvatures: Float64Array,
): Float64Array {
  const diagonal = new Float64Array(x.columns + 1).fill(2 * penalty);
  for (let i = 0, at = 0; i < x.rows; i++) {
    for (let j = 0; j < x.columns; j++) diagonal[j]! += curvatures[i]! * (x.data[at++]! - means[j]!) ** 2;
  }
  diagonal[x.columns] = sum(curvatures);
  return diagonal;
}

export function evaluateWide(problem: LogisticProblem, means: Float64Array, point: Float64Array): Evaluation {
  const { x, y, weights, penalty, prior } = problem;
  const [residuals, curvatures] = [new Float64Array(x.rows), new Float64Array(x.rows)];
  const distance = point.subarray(0, x.columns).map((value, j) => value - (prior?.[j] ?? 0));
  let loss = penalty * dot(distance, distance);
  timesTable(x, means, point).forEach((z, i) => {
    const tail = Math.exp(-Math.abs(z));
    loss += weights[i]! * (Math.max(z, 0) + Math.log1p(tail) - y[i]! * z);
    residuals[i] = weights[i]! * ((z > 0 ? 1 : tail) / (1 + tail) - y[i]!);
    curvatures[i] = (weights[i]! * tail) / (1 + tail) ** 2;
  });
  const penalised = (total: Float64Array, slopes: Float64Array): Float64Array => {
    addScaled(total.subarray(0, x.columns), 2 * penalty, slopes.subarray(0, x.columns));
    return total;
  };
  const gradient = penalised(timesTransposed(x, means, residuals), distance);
  const timesHessian = (vector: Float64Array): Float64Array =>
    penalised(
      timesTransposed(
        x,
        means,
        timesTable(x, means, vector).map((z, i) => z * curvatures[i]!),
      ),
      vector,
    );
  return {
    loss,
    gradient,
    divide: (vector) => solveByProducts(timesHessian, hessianDiagonal(problem, means, curvatures), vector),
  };
}
