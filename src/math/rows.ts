import { mergeEqualRows } from "./equal-rows.js";
import { takeRows, type Matrix } from "./matrix.js";
import { range } from "./vector.js";

function compareRows({ columns, data }: Matrix, a: number, b: number): number {
  for (let j = 0; j < columns; j++) {
    const gap = data[a * columns + j]! - data[b * columns + j]!;
    if (gap !== 0) return gap;
  }
  return 0;
}

/** Between row `i` of `a` and row `k` of `b`. */
export function squaredDistance({ columns, data }: Matrix, i: number, b: Matrix, k: number): number {
  let total = 0;
  for (let j = 0; j < columns; j++) {
    const gap = data[i * columns + j]! - b.data[k * columns + j]!;
    total += gap * gap;
  }
  return total;
}

/**
 * The indices of the rows by their first column, then by their second, and so on. A file's own order often follows
 * its labels, so a method that samples rows, or breaks ties among them, starts from this one.
 */
export function rowOrder(x: Matrix): number[] {
  return Array.from(range(x.rows)).sort((a, b) => compareRows(x, a, b));
}

export const sortRows = (x: Matrix): Matrix => takeRows(x, rowOrder(x));

/** The distinct rows, in the order in which they first appear, and how often each occurs. */
export function distinctRows(x: Matrix): { readonly x: Matrix; readonly counts: Int32Array } {
  const { distinct, places } = mergeEqualRows(x);
  const counts = new Int32Array(distinct.rows);
  for (const place of places) counts[place]!++;
  return { x: distinct, counts };
}

/**
 * `size` indices below `length`, one from the middle of each of as many equal stretches.
 *
 * @example
 * spreadIndices(10, 2); // [2, 7]
 */
export function spreadIndices(length: number, size: number): Int32Array {
  const drawn = Math.min(size, length);
  return range(drawn).map((i) => Math.floor(((i + 0.5) * length) / drawn));
}
