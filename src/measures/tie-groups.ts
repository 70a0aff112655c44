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
};

/** Even an empty module takes some reading. */
export function effortOf(size: number): number {
  return Math.max(size, 1);
}

export function tieGroups(
  y: Outcomes,
  scores: ArrayLike<number>,
  size?: ArrayLike<number> | null,
): TieGroups {
  if (y.length !== scores.length) throw new RangeError(`${y.length} labels, but ${scores.length} scores.`);
  const order = descendingOrder(scores);
  const rows = new Float64Array(order.length + 1);
  const defects = new Float64Array(order.length + 1);
  const lines = new Float64Array(order.length + 1);
  let group = 0;
  let found = 0;
  let read = 0;
  let previous = NaN;
  for (let place = 0; place < order.length; place++) {
    const i = order[place]!;
    if (scores[i] !== previous) group++;
    previous = scores[i]!;
    found += y[i]!;
    read += size ? effortOf(size[i]!) : 1;
    rows[group] = place + 1;
    defects[group] = found;
    lines[group] = read;
  }
  const end = group + 1;
  // With `rows` first this would share a hidden class with matrices, and V8 would compile all their loops again.
  return { defects: defects.subarray(0, end), lines: lines.subarray(0, end), rows: rows.subarray(0, end) };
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
