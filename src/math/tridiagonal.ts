import { seededRandom } from "./random.js";
import { addScaled, dot, scale } from "./vector.js";

/** A symmetric tridiagonal matrix. `beside[i]` joins rows i and i + 1. */
export type Tridiagonal = { readonly diagonal: Float64Array; readonly beside: Float64Array };

/** Gershgorin's bound on the size of any eigenvalue. */
function radius({ diagonal, beside }: Tridiagonal): number {
  let reach = 0;
  for (let i = 0, before = 0; i < diagonal.length; before = beside[i++]!)
    reach = Math.max(reach, Math.abs(diagonal[i]!) + Math.abs(before) + Math.abs(beside[i]!));
  return reach || 1;
}

/** Sturm's count of the eigenvalues above `shift`. */
function countAbove({ diagonal, beside }: Tridiagonal, shift: number): number {
  let count = 0;
  let pivot = 1;
  for (let i = 0; i < diagonal.length; i++) {
    pivot =
      diagonal[i]! - shift - (i > 0 ? (beside[i - 1]! * beside[i - 1]!) / pivot : 0) || -Number.MIN_VALUE;
    if (pivot > 0) count++;
  }
  return count;
}

/** The eigenvalue that has `place` larger ones, by bisection. */
export function eigenvalueAt(matrix: Tridiagonal, place: number): number {
  let high = radius(matrix);
  let low = -high;
  for (let halvings = 0; halvings < 64; halvings++) {
    const middle = (low + high) / 2;
    if (countAbove(matrix, middle) > place) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

const atLeast = (pivot: number, least: number): number => (Math.abs(pivot) < least ? least : pivot);

/** Solves (T − shift · I) x = b in place, by elimination with row swaps. A pivot is at least `least` in size. */
function solveShifted(
  { diagonal, beside }: Tridiagonal,
  shift: number,
  least: number,
  b: Float64Array,
): void {
  const n = b.length;
  // Row i of the upper triangle holds pivots[i], first[i] and second[i], from the diagonal on.
  const pivots = new Float64Array(n);
  const first = new Float64Array(n);
  const second = new Float64Array(n);
  let pivot = diagonal[0]! - shift;
  let next = beside[0]!;
  for (let i = 0; i < n - 1; i++) {
    const below = beside[i]!;
    const across = diagonal[i + 1]! - shift;
    const own = b[i]!;
    const swapped = Math.abs(below) > Math.abs(pivot);
    pivots[i] = atLeast(swapped ? below : pivot, least);
    first[i] = swapped ? across : next;
    second[i] = swapped ? beside[i + 1]! : 0;
    b[i] = swapped ? b[i + 1]! : own;
    const factor = (swapped ? pivot : below) / pivots[i]!;
    pivot = (swapped ? next : across) - factor * first[i]!;
    next = (swapped ? 0 : beside[i + 1]!) - factor * second[i]!;
    b[i + 1] = (swapped ? own : b[i + 1]!) - factor * b[i]!;
  }
  pivots[n - 1] = atLeast(pivot, least);
  for (let i = n - 1, after = 0, afterNext = 0; i >= 0; i--) {
    b[i] = (b[i]! - first[i]! * after - second[i]! * afterNext) / pivots[i]!;
    afterNext = after;
    after = b[i]!;
  }
}

/** A unit eigenvector by inverse iteration, kept orthogonal to the earlier ones in case eigenvalues repeat. */
export function eigenvectorOf(
  matrix: Tridiagonal,
  value: number,
  earlier: readonly Float64Array[],
): Float64Array {
  const random = seededRandom("eigenvector", earlier.length);
  const least = Number.EPSILON * radius(matrix);
  const vector = new Float64Array(matrix.diagonal.length);
  for (let i = 0; i < vector.length; i++) vector[i] = random() - 0.5;
  for (let pass = 0; pass < 4; pass++) {
    scale(vector, least);
    solveShifted(matrix, value, least, vector);
    for (const other of earlier) addScaled(vector, -dot(vector, other), other);
    scale(vector, 1 / Math.sqrt(dot(vector, vector)));
  }
  return vector;
}
