// Tells rows that two tables share from rows that are alike by chance. It reads no label.
import { asLasting, reuse } from "../base/reuse.js";
import { findCopies, reachOf, roundingSlack, sampleRows } from "../math/copies.js";
import { firstEqualRows } from "../math/equal-rows.js";
import { column, row, stackRows, takeRows, type Matrix } from "../math/matrix.js";
import { spreadIndices } from "../math/rows.js";
import { indicesWhere, take } from "../math/vector.js";

/** A table overlaps the target when it holds this share of the target's distinct rows, and at least this many. */
export const [OVERLAP_SHARE, FEWEST_SHARED] = [0.05, 6];
/** How many rows stand for a table. */
const SAMPLE = 500;
/** A row is telling if a table would hold it by chance less often than this. */
const CHANCE = 0.02;
/** A row is small if its average value exceeds less than this share of its column. */
const SMALL = 0.2;

const sortedColumns = (x: Matrix): Float64Array[] =>
  reuse(x, "sorted columns", [], () => Array.from({ length: x.columns }, (_, j) => column(x, j).sort()));

/** How many of the sorted values lie more than `gap` below `value`, or with `orAt`, at least that far. */
function countBelow(sorted: Float64Array, value: number, gap: number, orAt: boolean): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    const own = value - sorted[middle]!;
    if (own > gap || (orAt && own === gap)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Gives a test of whether a copy of a row, in a table of `rows` rows, would be more than chance. The chance is
 * the product of how common its values are in the `samples`. That holds for independent metrics, and the metrics of
 * small modules are far from it, so those never tell.
 */
export function tellingTest(samples: readonly Matrix[], rows: number): (values: Float64Array) => boolean {
  const pool = stackRows(samples);
  const slack = roundingSlack(pool, pool);
  const sorted = samples.map(sortedColumns);
  return (values) => {
    let [chance, exceeded, varied] = [rows, 0, 0];
    for (let j = 0; j < pool.columns; j++) {
      const reach = reachOf(slack[j]!, values[j]!);
      let [below, upTo] = [0, 0];
      for (const columns of sorted) {
        below += countBelow(columns[j]!, values[j]!, reach, false);
        upTo += countBelow(columns[j]!, values[j]!, -reach, true);
      }
      chance *= Math.max(upTo - below, 1) / pool.rows;
      exceeded += below / pool.rows;
      varied += 1 - (upTo - below) / pool.rows;
    }
    return chance < CHANCE && exceeded >= SMALL * varied;
  };
}

export const sampleOf = (x: Matrix): Matrix => sampleRows(x, SAMPLE);

const distinctSample = (x: Matrix): Matrix =>
  reuse(x, "distinct sample", [], () => {
    const first = firstEqualRows(x);
    const distinct = indicesWhere(x.rows, (i) => first[i] === i);
    return takeRows(x, take(distinct, spreadIndices(distinct.length, SAMPLE)));
  });

/** Which of the tables hold rows of the target beyond chance. Tables that hold few each can do so together. */
export function findOverlaps(tables: readonly Matrix[], target: Matrix): boolean[] {
  // The sample is a copy, so what is worked out for one table can serve the next.
  const distinct = asLasting(distinctSample(target));
  const enough = Math.max(FEWEST_SHARED, OVERLAP_SHARE * distinct.rows);
  const matched = tables.map((table) => [
    ...new Set(findCopies(table, distinct, roundingSlack(table, distinct), FEWEST_SHARED).values()),
  ]);
  const addUp = (lists: readonly number[][]): boolean => new Set(lists.flat()).size >= enough;
  if (!addUp(matched)) return tables.map(() => false);
  const telling = matched.map((rows, t) => {
    if (rows.length < FEWEST_SHARED) return [];
    const isTelling = tellingTest([distinct, distinctSample(tables[t]!)], tables[t]!.rows);
    const told = rows.filter((i) => isTelling(row(distinct, i)));
    // Where chance is at work, most of the rows that match are common ones.
    return told.length >= Math.max(FEWEST_SHARED, rows.length / 4) ? told : [];
  });
  const overlap = addUp(telling);
  return telling.map((rows) => overlap && rows.length > 0);
}
