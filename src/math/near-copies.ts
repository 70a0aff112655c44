// Finds the rows of one table that are copies of each other without being equal: rounded by another export, or
// told apart by one column alone, such as a serial number or a snapshot's. It reads no label.
import { decimalsOf, sampleRows } from "./copies.js";
import { column, type Matrix } from "./matrix.js";
import { descendingOrder } from "./sort-order.js";
import { median, range, take } from "./vector.js";

type Pair = readonly [number, number];

/** The rows are sorted by this many columns, each leading in turn, and compared with this many that follow. */
const [KEYS, NEIGHBOURS] = [3, 6];
/** How many rows tell how varied a column is. */
const VARIETY_ROWS = 200;
/** Two rows are alike beyond chance if a table would hold such a partner less often than this. */
const CHANCE = 0.03;
/** Small modules are alike by nature, so a table has near copies only if this many of its larger rows are such. */
const [SHARE, FEWEST] = [0.15, 6];
const WIDEST_ROUNDING = 0.5;

/** The place value of a number's last digit, and 1 for a whole number. */
const lastPlace = (value: number): number => 10 ** -decimalsOf(value);

/** Whether one number is the other, rounded to fewer decimals or held in single precision. */
function agree(a: number, b: number): boolean {
  const gap = Math.abs(a - b);
  if (gap === 0 || gap > WIDEST_ROUNDING) return gap === 0;
  return gap <= Math.max(0.500001 * Math.max(lastPlace(a), lastPlace(b)), 1e-7 * Math.abs(a));
}

/** Gaps that no rounding explains are counted first, since that is far cheaper and parts nearly all rows. */
function differInAtMost({ columns, data }: Matrix, a: number, b: number, most: number): boolean {
  for (let j = 0, apart = 0; j < columns; j++)
    if (Math.abs(data[a * columns + j]! - data[b * columns + j]!) > WIDEST_ROUNDING && ++apart > most)
      return false;
  for (let j = 0, differing = 0; j < columns; j++)
    if (!agree(data[a * columns + j]!, data[b * columns + j]!) && ++differing > most) return false;
  return true;
}

export function mostVariedColumns(x: Matrix, count: number): number[] {
  const sample = sampleRows(x, VARIETY_ROWS);
  const variety = Float64Array.from(range(x.columns), (j) => new Set(column(sample, j)).size);
  return [...descendingOrder(variety).subarray(0, count)];
}

function alikePairs(x: Matrix, keys: readonly Float64Array[], oddColumns: number): Pair[] {
  const pairs: Pair[] = [];
  for (let lead = 0; lead < keys.length; lead++) {
    const order = [...keys.slice(lead), ...keys.slice(0, lead)].reduceRight(
      (rows, key) => take(rows, descendingOrder(take(key, rows))),
      range(x.rows),
    );
    for (let at = 0; at < x.rows; at++) {
      for (let next = at + 1; next <= at + NEIGHBOURS && next < x.rows; next++)
        if (differInAtMost(x, order[at]!, order[next]!, oddColumns)) pairs.push([order[at]!, order[next]!]);
    }
  }
  return pairs;
}

/** Keeps the pairs whose shared values are too rare to meet by chance, were the columns independent. */
function beyondChance(x: Matrix, pairs: readonly Pair[]): Pair[] {
  const chances = new Float64Array(pairs.length).fill(x.rows);
  for (let j = 0; j < x.columns; j++) {
    const values = column(x, j);
    const counts = new Map<number, number>();
    for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
    pairs.forEach(([a, b], k) => {
      if (!agree(values[a]!, values[b]!)) return;
      const others = Math.max(counts.get(values[a]!)!, counts.get(values[b]!)!) - 1;
      chances[k]! *= Math.max(others, 1) / x.rows;
    });
  }
  return pairs.filter((_, k) => chances[k]! < CHANCE);
}

function areManyLarge(pairs: readonly Pair[], keys: readonly Float64Array[]): boolean {
  // A quarter of any rows are large, so too few pairs need no medians.
  if (2 * pairs.length < (SHARE * keys[0]!.length) / 4) return false;
  const middles = keys.map((key) => median(key));
  const isLarge = (row: number): boolean =>
    2 * keys.filter((key, k) => key[row]! >= middles[k]!).length >= keys.length;
  const large = range(keys[0]!.length).filter(isLarge).length;
  return [...new Set(pairs.flat())].filter(isLarge).length >= Math.max(FEWEST, SHARE * large);
}

/** Numbers the sets that the pairs link, in the order in which they first appear. */
function linkedSets(rows: number, pairs: readonly Pair[]): Int32Array {
  const parents = range(rows);
  const rootOf = (row: number): number => {
    for (; parents[row] !== row; row = parents[row]!) parents[row] = parents[parents[row]!]!;
    return row;
  };
  for (const [a, b] of pairs) {
    const [one, other] = [rootOf(a), rootOf(b)];
    parents[Math.max(one, other)] = Math.min(one, other);
  }
  const sets = new Int32Array(rows);
  for (let row = 0, count = 0; row < rows; row++)
    sets[row] = rootOf(row) === row ? count++ : sets[rootOf(row)]!;
  return sets;
}

/**
 * For each of a table's distinct rows, the number of its set of near copies: rows that are equal but for rounding,
 * and for up to `oddColumns` columns. Null if the table has no more of them than ordinary code does.
 */
export function nearCopySets(distinct: Matrix, oddColumns: 0 | 1): Int32Array | null {
  const keys = mostVariedColumns(distinct, KEYS).map((j) => column(distinct, j));
  if (keys.length <= oddColumns) return null;
  const alike = alikePairs(distinct, keys, oddColumns);
  if (!areManyLarge(alike, keys)) return null;
  const pairs = beyondChance(distinct, alike);
  return areManyLarge(pairs, keys) ? linkedSets(distinct.rows, pairs) : null;
}
