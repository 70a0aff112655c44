import { addScaled, dot } from "./vector.js";

/** A step that was taken, and how the gradient changed along it. */
type Secant = { readonly step: Float64Array; readonly change: Float64Array; readonly curvature: number };

/** Multiplies a vector by the inverse of a guess at the Hessian. */
type Divide = (vector: Float64Array) => Float64Array;

const MOST_STEPS = 24;

/** The gradient divided by the guess as the secants correct it: Nocedal and Wright, Algorithm 7.4. */
function directionOf(gradient: Float64Array, secants: readonly Secant[], divide: Divide): Float64Array {
  const rest = gradient.slice();
  const shares = secants.toReversed().map(({ step, change, curvature }) => {
    const share = dot(step, rest) / curvature;
    addScaled(rest, -share, change);
    return share;
  });
  const direction = divide(rest);
  for (const { step, change, curvature } of secants)
    addScaled(direction, shares.pop()! - dot(change, direction) / curvature, step);
  return direction;
}

/**
 * Finds the minimum of a convex function from a point near it, by BFGS with whole steps. It ends when a step would
 * gain less than `tolerance`. It gives null as soon as two steps bring it no nearer: the guess was too poor.
 */
export function refineMinimum(
  gradientAt: (point: Float64Array) => Float64Array,
  start: Float64Array,
  divide: Divide,
  tolerance: number,
): Float64Array | null {
  const point = start.slice();
  const secants: Secant[] = [];
  const gains: number[] = [];
  for (let gradient = gradientAt(point); gains.length < MOST_STEPS;) {
    const direction = directionOf(gradient, secants, divide);
    const gain = dot(direction, gradient);
    if (!(gain >= 0 && gain < (gains.at(-2) ?? Infinity))) return null;
    addScaled(point, -1, direction);
    if (gain <= tolerance) return point;
    gains.push(gain);
    const before = gradient;
    gradient = gradientAt(point);
    // Both point backwards, which changes none of their products.
    const change = before.map((value, j) => value - gradient[j]!);
    secants.push({ step: direction, change, curvature: dot(direction, change) });
  }
  return null;
}
