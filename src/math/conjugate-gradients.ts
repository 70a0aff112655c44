import { addScaled, dot } from "./vector.js";

const MOST_STEPS = 500;
/** How far the residual must fall, as a share of where it began. */
const REDUCTION = 1e-6;

/**
 * Solves A x = b for a positive definite A that is known only by its diagonal and its product with a vector
 * (Hestenes and Stiefel, 1952, with Jacobi's preconditioner). Null if A is too ill-conditioned for that.
 */
export function solveByProducts(
  times: (vector: Float64Array) => Float64Array,
  diagonal: Float64Array,
  b: Float64Array,
): Float64Array | null {
  const x = new Float64Array(b.length);
  const residual = b.slice();
  const scaled = (): Float64Array => residual.map((value, j) => value / diagonal[j]!);
  let direction = scaled();
  let size = dot(residual, direction);
  const goal = REDUCTION ** 2 * size;
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    if (size <= goal) return x;
    const product = times(direction);
    const length = size / dot(direction, product);
    addScaled(x, length, direction);
    addScaled(residual, -length, product);
    const [next, before] = [scaled(), size];
    size = dot(residual, next);
    addScaled(next, size / before, direction);
    direction = next;
  }
  return null;
}
