import { descendingOrder } from "../math/sort-order.js";

/** 1 is defective and 0 is clean. */
export type Outcomes = ArrayLike<number>;

/**
 * Running totals down a ranking. Entry 0 is the start, and entry g follows the g-th highest distinct
 * score. Tied rows enter together, so no measure depends on the order of the rows.
 */
export type TieGroups = {
  readonly rows: Float64Array;
  readonly defects: Float64Array;
  readonly lines: Float64Array;
  /** The entry that each row belongs to. */
  readonly groupOf: Int32Array;
};

/** The smallest step between sizes, which is one line in whatever unit they are given. */
function lineOf(size: Float64Array): number {
  if (size.every(Number.isInteger) && size.includes(1)) return 1;
  const sorted = size.filter((value) => value > 0).sort();
  const noise = 1e-9 * sorted.at(-1)!;
  let step = sorted[0] ?? 1;
  for (let i = 1; i < sorted.length; i++) {
    const gap = sorted[i]! - sorted[i - 1]!;
    if (gap > noise && gap < step) step = gap;
  }
  return step;
}

/**
 * What each module takes to read, whatever the unit of size. Even an empty one takes a line.
 *
 * @example
 * effortsOf([0, 0.002, 0.003]); // [1, 2, 3]
 */
export function effortsOf(size: ArrayLike<number>): Float64Array {
  const efforts = new Float64Array(size);
  const line = lineOf(efforts);
  // Rounding takes out the error of the division, which would part ties.
  for (let i = 0; i < efforts.length; i++)
    efforts[i] = Math.max(Math.round((efforts[i]! / line) * 1e6) / 1e6, 1);
  return efforts;
}

export function tieGroups(
  y: Outcomes,
  scores: ArrayLike<number>,
  efforts?: ArrayLike<number> | null,
): TieGroups {
  if (y.length !== scores.length) throw new RangeError(`${y.length} labels, but ${scores.length} scores.`);
  const order = descendingOrder(scores);
  const rows = new Float64Array(order.length + 1);
  const defects = new Float64Array(order.length + 1);
  const lines = new Float64Array(order.length + 1);
  const groupOf = new Int32Array(order.length);
  let group = 0;
  let found = 0;
  let read = 0;
  let previous = NaN;
  for (let place = 0; place < order.length; place++) {
    const i = order[place]!;
    if (scores[i] !== previous) group++;
    previous = scores[i]!;
    found += y[i]!;
    read += efforts ? efforts[i]! : 1;
    groupOf[i] = group;
    rows[group] = place + 1;
    defects[group] = found;
    lines[group] = read;
  }
  const end = group + 1;
  // With `rows` first this would share a hidden class with matrices, and V8 would compile all their loops again.
  return {
    defects: defects.subarray(0, end),
    lines: lines.subarray(0, end),
    rows: rows.subarray(0, end),
    groupOf,
  };
}

/** The same ranking, with another number of defects in each row. */
export function recounted({ lines, rows, groupOf }: TieGroups, amounts: Float64Array): TieGroups {
  const defects = new Float64Array(rows.length);
  for (let i = 0; i < amounts.length; i++) defects[groupOf[i]!]! += amounts[i]!;
  for (let group = 1; group < defects.length; group++) defects[group]! += defects[group - 1]!;
  return { defects, lines, rows, groupOf };
}

/** The area under the line through the points (x, y), by trapezoids. */
export function areaUnder(x: ArrayLike<number>, y: ArrayLike<number>): number {
  let twice = 0;
  for (let i = 1; i < x.length; i++) twice += (x[i]! - x[i - 1]!) * (y[i]! + y[i - 1]!);
  return twice / 2;
}

/** A quotient, which is undefined when there is nothing to divide by. */
export function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}
