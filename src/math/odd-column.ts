// Two exports of one project may count a single metric differently, or number their rows differently.
import { sampleRows } from "./copies.js";
import type { Matrix } from "./matrix.js";
import { mostVariedColumns } from "./near-copies.js";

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

/**
 * Gives a function that finds the column in which alone many of a table's rows differ from rows of the target,
 * or -1. It looks at samples, and does not rule out chance.
 */
export function oddColumnFinder(whole: Matrix): (table: Matrix) => number {
  if (whole.columns < 3) return () => -1;
  const target = sampleRows(whole, TARGET_ROWS);
  // Whichever column is odd, one of these pairs is without it.
  const [a, b, c] = mostVariedColumns(target, 3) as [number, number, number];
  const pairs = [
    [a, b],
    [b, c],
    [a, c],
  ] as const;
  const keyOf = ({ columns, data }: Matrix, i: number, pair: readonly [number, number]): number =>
    (data[i * columns + pair[0]]! * 1_000_003 + data[i * columns + pair[1]]! * 1009) | 0;
  const indices = pairs.map((pair) => {
    const index = new Map<number, number>();
    for (let k = 0; k < target.rows; k++) index.set(keyOf(target, k, pair), k);
    return index;
  });
  return (table) => {
    const votes = new Int32Array(table.columns);
    const rows = Math.min(table.rows, SOURCE_ROWS);
    for (let drawn = 0; drawn < rows; drawn++) {
      const i = Math.floor((drawn * table.rows) / rows);
      let odd = -1;
      for (let p = 0; p < pairs.length && odd < 0; p++) {
        const k = indices[p]!.get(keyOf(table, i, pairs[p]!));
        if (k !== undefined) odd = onlyDifference(table, i, target, k);
      }
      if (odd >= 0) votes[odd]!++;
    }
    const most = votes.reduce((high, own) => Math.max(high, own));
    const possible = (rows * target.rows) / Math.max(table.rows, whole.rows);
    return most >= Math.max(FEWEST, SHARE * possible) ? votes.indexOf(most) : -1;
  };
}
