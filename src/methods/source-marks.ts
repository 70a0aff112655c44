// Lets a saved model recognise rows of its sources without holding them.
import { row, type Matrix } from "../math/matrix.js";
import { ascendingOrder } from "../math/sort-order.js";
import { FEWEST_SHARED, OVERLAP_SHARE, sampleOf, tellingTest } from "./overlap.js";

const MARKS = 64;
/** Past this many rows, a table with few telling ones is not searched further. */
const MOST_TRIED = 8 * MARKS;

/** A hash of each row's values, to one decimal so that most rounding leaves it alone. */
function hashRows({ rows, columns, data }: Matrix): Float64Array {
  const hashes = new Float64Array(rows);
  for (let i = 0; i < rows; i++) {
    let hash = 1;
    for (let at = i * columns; at < (i + 1) * columns; at++) {
      hash = Math.imul(hash ^ Math.round(10 * data[at]!), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    hashes[i] = hash >>> 0;
  }
  return hashes;
}

/** The lowest hashes of a table's telling rows, ascending: a bottom-k sketch (Broder, 1997). */
export function markRows(x: Matrix): number[] {
  const hashes = hashRows(x);
  const sample = sampleOf(x);
  const tenths = (values: Float64Array): Float64Array => values.map((value) => Math.round(10 * value));
  const isTelling = tellingTest([{ ...sample, data: tenths(sample.data) }], x.rows);
  const marks = new Set<number>();
  for (const i of ascendingOrder(hashes).subarray(0, MOST_TRIED))
    if (marks.size < MARKS && isTelling(tenths(row(x, i)))) marks.add(hashes[i]!);
  return [...marks];
}

/** Whether one of the marked tables overlaps `x`, judged on the rows whose hashes its marks reach. */
export function holdsMarkedRows(x: Matrix, tables: readonly (readonly number[])[]): boolean {
  const hashes = hashRows(x);
  return tables.some((marks) => {
    const highest = marks.at(-1) ?? -1;
    const reached = new Set(hashes.filter((hash) => hash <= highest));
    const found = marks.filter((mark) => reached.has(mark)).length;
    return found >= Math.max(FEWEST_SHARED, OVERLAP_SHARE * reached.size);
  });
}
