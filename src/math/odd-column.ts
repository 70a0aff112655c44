// Two exports of one project may count a single metric differently, or number their rows differently.
import { reuse } from "../base/reuse.js";
import { sampleRows } from "./copies.js";
import { takeRows, type Matrix } from "./matrix.js";
import { mostVariedColumns } from "./near-copies.js";
import { range } from "./vector.js";

const [SOURCE_ROWS, TARGET_ROWS] = [100, 2000];
/** The odd column alone must part this share of the rows that the tables could have in common, and this many. */
const [SHARE, FEWEST] = [0.2, 6];

/** The only column in which two rows differ, or -1. */
function onlyDifference(a: Matrix, i: number, b: Matrix, k: number): number {
  let odd = -1;
  for (let j = 0; j < a.columns; j++) {
    if (a.data[i * a.columns + j] === b.data[k * b.columns + j]) continue;
    if (odd >= 0) return -1;
    odd = j;
  }
  return odd;
}

type Pair = readonly [number, number];

/** An open hash table of the last row with each key, plus 1. */
type Index = { readonly pair: Pair; readonly keys: Int32Array; readonly rows: Int32Array };

const SLOT_BITS = Math.ceil(Math.log2(2 * TARGET_ROWS));

const keyOf = ({ columns, data }: Matrix, i: number, pair: Pair): number =>
  (data[i * columns + pair[0]]! * 1_000_003 + data[i * columns + pair[1]]! * 1009) | 0;

function slotOf({ keys, rows }: Index, key: number): number {
  let slot = Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS);
  while (rows[slot] !== 0 && keys[slot] !== key) slot = (slot + 1) & (keys.length - 1);
  return slot;
}

function indexBy(x: Matrix, pair: Pair): Index {
  const index = { pair, keys: new Int32Array(1 << SLOT_BITS), rows: new Int32Array(1 << SLOT_BITS) };
  for (let i = 0; i < x.rows; i++) {
    const key = keyOf(x, i, pair);
    const slot = slotOf(index, key);
    index.keys[slot] = key;
    index.rows[slot] = i + 1;
  }
  return index;
}

/** For each column, how many rows of `sample` differ there alone from a row of the target. */
function countVotes(sample: Matrix, target: Matrix, indices: readonly Index[]): Int32Array {
  const votes = new Int32Array(sample.columns);
  for (let i = 0; i < sample.rows; i++) {
    let odd = -1;
    for (let p = 0; p < indices.length && odd < 0; p++) {
      const index = indices[p]!;
      const k = index.rows[slotOf(index, keyOf(sample, i, index.pair))]! - 1;
      if (k >= 0) odd = onlyDifference(sample, i, target, k);
    }
    if (odd >= 0) votes[odd]!++;
  }
  return votes;
}

function sampleOfSource(table: Matrix): Matrix {
  const rows = Math.min(table.rows, SOURCE_ROWS);
  const picked = (): Int32Array => range(rows).map((drawn) => Math.floor((drawn * table.rows) / rows));
  return reuse(table, "odd column's sample", [], () => takeRows(table, picked()));
}

/**
 * Gives a function that finds the column in which alone many of a table's rows differ from rows of the target,
 * or -1. It looks at samples, and does not rule out chance.
 */
export function oddColumnFinder(whole: Matrix): (table: Matrix) => number {
  if (whole.columns < 3) return () => -1;
  const target = sampleRows(whole, TARGET_ROWS);
  // Whichever column is odd, one of these pairs is without it.
  const [a, b, c] = mostVariedColumns(target, 3) as [number, number, number];
  const indices = [indexBy(target, [a, b]), indexBy(target, [b, c]), indexBy(target, [a, c])];
  return (table) => {
    const sample = sampleOfSource(table);
    const votes = countVotes(sample, target, indices);
    const most = votes.reduce((high, own) => Math.max(high, own));
    const possible = (sample.rows * target.rows) / Math.max(table.rows, whole.rows);
    return most >= Math.max(FEWEST, SHARE * possible) ? votes.indexOf(most) : -1;
  };
}
