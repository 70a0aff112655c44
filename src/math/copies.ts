import { reuse } from "../base/reuse.js";
import { mergeEqualRows } from "./equal-rows.js";
import { matchingRows } from "./matching-rows.js";
import { column, takeRows, type Matrix } from "./matrix.js";
import { spreadIndices } from "./rows.js";
import { indicesWhere } from "./vector.js";

/** Two values of a column are one if they differ by no more than this. */
type Slack = { readonly absolute: number; readonly relative: number };

type Precision = { readonly decimals: number; readonly digits: number };

/** How many rows tell how finely a column is written. */
const PRECISION_ROWS = 100;
/** A lone row with fewer decimals than the first number has them by chance, and not by rounding. */
const [FEWEST_DECIMALS, MOST_DECIMALS] = [2, 15];
/** Values are never taken to be rounded to fewer digits, nor trusted beyond single precision. */
const [FEWEST_DIGITS, MOST_DIGITS] = [3, 6];

export const sampleRows = (x: Matrix, rows: number): Matrix =>
  x.rows <= rows ? x : takeRows(x, spreadIndices(x.rows, rows));

export function decimalsOf(value: number): number {
  let decimals = 0;
  for (
    let scaled = Math.abs(value);
    decimals < MOST_DECIMALS && Math.abs(scaled - Math.round(scaled)) > 1e-9 * scaled;
    decimals++
  )
    scaled *= 10;
  return decimals;
}

function precisionOf({ columns, data }: Matrix, j: number): Precision {
  let decimals = 0;
  let largest = 0;
  for (let at = j; at < data.length; at += columns) {
    const own = decimalsOf(data[at]!);
    decimals = Math.max(decimals, own);
    largest = Math.max(largest, Math.abs(data[at]!) * 10 ** own);
  }
  return { decimals, digits: Math.floor(Math.log10(largest + 0.5)) + 1 };
}

/** What rounding to so many decimals can change. */
const halfPlace = (decimals: number): number => 0.500001 / 10 ** decimals;

/**
 * A table may be joined from exports that round differently. This gives what rounding can have changed in one row,
 * by that row's own decimals.
 */
function rowSlacks(x: Matrix): (row: number) => number {
  const { rows, columns, data } = x;
  const known = reuse(x, "slack of rows", [], () => new Float64Array(rows).fill(-1));
  return (row) => {
    if (known[row]! >= 0) return known[row]!;
    let decimals = 0;
    for (let at = row * columns; at < (row + 1) * columns; at++)
      if (!Number.isInteger(data[at])) decimals = Math.max(decimals, decimalsOf(data[at]!));
    return (known[row] = decimals === 0 ? 0 : halfPlace(Math.max(decimals, FEWEST_DECIMALS)));
  };
}

function precisionsOf(x: Matrix): Precision[] {
  return reuse(x, "precisions", [], () => {
    const sample = sampleRows(x, PRECISION_ROWS);
    return Array.from({ length: x.columns }, (_, j) => precisionOf(sample, j));
  });
}

/** For each column, what rounding to the coarser table's decimals or significant digits can have changed. */
export function roundingSlack(a: Matrix, b: Matrix): Slack[] {
  const [ofA, ofB] = [precisionsOf(a), precisionsOf(b)];
  return Array.from({ length: a.columns }, (_, j) => {
    const [one, other] = [ofA[j]!, ofB[j]!];
    if (one.decimals === 0 && other.decimals === 0) return { absolute: 0, relative: 0 };
    const digits = Math.max(FEWEST_DIGITS, Math.min(one.digits, other.digits, MOST_DIGITS));
    return { absolute: halfPlace(Math.min(one.decimals, other.decimals)), relative: 5 / 10 ** digits };
  });
}

export const reachOf = ({ absolute, relative }: Slack, value: number): number =>
  Math.max(absolute, relative * Math.abs(value));

/** Of the columns that may be rounded, the most varied, if there is one. Gaps under `least` do not count. */
function mostVaried(x: Matrix, slack: readonly Slack[], least: number): number[] {
  const sample = reuse(x, "sample", [], () => sampleRows(x, PRECISION_ROWS));
  const rounded = slack.flatMap(({ absolute }, j) => {
    if (absolute === 0) return [];
    const step = Math.max(absolute, least);
    return reuse(x, `variety ${j} ${step}`, [], () => ({
      j,
      variety: new Set(column(sample, j).map((value) => Math.round(value / step))).size,
    }));
  });
  return rounded
    .sort((a, b) => b.variety - a.variety)
    .slice(0, 1)
    .map(({ j }) => j);
}

/** Maps each row of `x` that equals a row of `among`, but for rounding, to that row. It stops at once if under `fewest` could. */
export function findCopies(
  x: Matrix,
  among: Matrix,
  slack: readonly Slack[],
  fewest: number = 1,
): Map<number, number> {
  const { columns, data } = among;
  const whole = [...slack.keys()].filter((j) => slack[j]!.absolute === 0);
  const [suspects, order] = matchingRows(x, among, whole);
  const copies = new Map<number, number>();
  if (order.length < fewest) return copies;
  const [ofX, ofAmong] = [rowSlacks(x), rowSlacks(among)];
  const widest = order.reduce((most, row) => Math.max(most, ofAmong(row)), 0);
  const keys = [...whole, ...mostVaried(among, slack, widest)];
  const compare = (row: number, values: Float64Array, start: number, shift: number): number => {
    for (let k = 0; k < keys.length; k++) {
      const j = keys[k]!;
      const gap = data[row * columns + j]! - values[start + j]! - (k === keys.length - 1 ? shift : 0);
      if (gap !== 0) return gap;
    }
    return 0;
  };
  const reachIn = (j: number, value: number, ofRow: number): number =>
    slack[j]!.absolute === 0 ? 0 : Math.max(reachOf(slack[j]!, value), ofRow);
  const isCopy = (row: number, i: number): boolean => {
    const ofRow = Math.max(ofX(i), ofAmong(row));
    for (let j = 0; j < columns; j++) {
      const value = x.data[i * columns + j]!;
      if (Math.abs(data[row * columns + j]! - value) > reachIn(j, value, ofRow)) return false;
    }
    return true;
  };
  order.sort((a, b) => compare(a, data, b * columns, 0));
  const last = keys.at(-1)!;
  for (const i of suspects) {
    const start = i * columns;
    const reach = reachIn(last, x.data[start + last]!, Math.max(ofX(i), widest));
    let low = 0;
    for (let high = order.length; low < high;) {
      const middle = (low + high) >> 1;
      if (compare(order[middle]!, x.data, start, -reach) < 0) low = middle + 1;
      else high = middle;
    }
    for (; !copies.has(i) && low < order.length && compare(order[low]!, x.data, start, reach) <= 0; low++)
      if (isCopy(order[low]!, i)) copies.set(i, order[low]!);
  }
  return copies;
}

/** The rows of `x` that have a copy in `among`, and those that have none. */
export function partByCopies(x: Matrix, among: Matrix): { copied: Int32Array; own: Int32Array } {
  const copies = findCopies(x, mergeEqualRows(among).distinct, roundingSlack(x, among));
  return {
    copied: indicesWhere(x.rows, (i) => copies.has(i)),
    own: indicesWhere(x.rows, (i) => !copies.has(i)),
  };
}
