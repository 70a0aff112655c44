import type { Indices } from "./matrix.js";

type Typed = Float64Array | Int32Array | Uint8Array;

function likeOf<T extends Typed>(model: T, length: number): T {
  return new (model.constructor as new (length: number) => T)(length);
}

/** 0, 1, …, length − 1. */
export function range(length: number): Int32Array {
  const result = new Int32Array(length);
  for (let i = 0; i < length; i++) result[i] = i;
  return result;
}

export function indicesWhere(length: number, keep: (i: number) => boolean): Int32Array {
  const result = new Int32Array(length);
  let kept = 0;
  for (let i = 0; i < length; i++) if (keep(i)) result[kept++] = i;
  return result.slice(0, kept);
}

/** Where `values` holds `wanted`, or with `equal` false, anything else. */
export function indicesOf(values: Uint8Array, wanted: number, equal: boolean = true): Int32Array {
  const result = new Int32Array(values.length);
  let kept = 0;
  for (let i = 0; i < values.length; i++) if ((values[i] === wanted) === equal) result[kept++] = i;
  return result.slice(0, kept);
}

export function take<T extends Typed>(values: T, indices: Indices): T {
  const result = likeOf(values, indices.length);
  for (let i = 0; i < indices.length; i++) result[i] = values[indices[i]!]!;
  return result;
}

export function concat<T extends Typed>(first: T, ...rest: readonly ArrayLike<number>[]): T {
  const length = rest.reduce((total, part) => total + part.length, first.length);
  const result = likeOf(first, length);
  let offset = 0;
  for (const part of [first, ...rest]) {
    result.set(part, offset);
    offset += part.length;
  }
  return result;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i]!;
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i]! * b[i]!;
  return total;
}

/** Multiplies `values` by `factor`, in place. */
export function scale(values: Float64Array, factor: number): void {
  for (let i = 0; i < values.length; i++) values[i]! *= factor;
}

/** Adds factor · `values` to `totals`, in place. */
export function addScaled(totals: Float64Array, factor: number, values: Float64Array): void {
  for (let i = 0; i < totals.length; i++) totals[i]! += factor * values[i]!;
}

/** How many of the sorted values are at most `value`. */
export function countUpTo(sorted: readonly number[], value: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The quantile by linear interpolation, as NumPy's default gives it. */
export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = new Float64Array(values).sort();
  const position = share * (sorted.length - 1);
  const below = sorted[Math.floor(position)]!;
  return below + (position % 1) * (sorted[Math.ceil(position)]! - below);
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}
