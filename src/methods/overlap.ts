// Tells rows that two tables share from rows that are alike by chance. It reads no label.
import { asLasting, reuse } from "../base/reuse.js";
import { findCopies, reachOf, roundingSlack, sampleRows } from "../math/copies.js";
import { mergeEqualRows } from "../math/equal-rows.js";
import { row, sliceRows, stackRows, type Matrix } from "../math/matrix.js";

/** A table overlaps the target when it holds this share of the target's distinct rows, and at least this many. */
export const [OVERLAP_SHARE, FEWEST_SHARED] = [0.05, 6];
/** How many rows stand for a table. */
const SAMPLE = 500;
/** A row is telling if a table would hold it by chance less often than this. */
const CHANCE = 0.02;
/** A row is small if its average value exceeds less than this share of its column. */
const SMALL = 0.2;

/**
 * Gives a test of whether a copy of a row, in a table of `rows` rows, would be more than chance. The chance is
 * the product of how common its values are in `pool`. That holds for independent metrics, and the metrics of
 * small modules are far from it, so those never tell.
 */
export function tellingTest(pool: Matrix, rows: number): (values: Float64Array) => boolean {
  const slack = roundingSlack(pool, pool);
  const { columns, data } = pool;
  return (values) => {
    let [chance, exceeded, varied] = [rows, 0, 0];
    for (let j = 0; j < columns; j++) {
      const reach = reachOf(slack[j]!, values[j]!);
      let [below, equal] = [0, 0];
      for (let at = j; at < data.length; at += columns) {
        if (Math.abs(data[at]! - values[j]!) <= reach) equal++;
        else if (data[at]! < values[j]!) below++;
      }
      chance *= Math.max(equal, 1) / pool.rows;
      exceeded += below / pool.rows;
      varied += 1 - equal / pool.rows;
    }
    return chance < CHANCE && exceeded >= SMALL * varied;
  };
}

export const sampleOf = (x: Matrix): Matrix => sampleRows(x, SAMPLE);

const distinctSample = (x: Matrix): Matrix =>
  reuse(x, "distinct sample", [], () => sampleOf(mergeEqualRows(x).distinct));

/** Which of the tables hold rows of the target beyond chance. Tables that hold few each can do so together. */
export function findOverlaps(tables: readonly Matrix[], target: Matrix): boolean[] {
  const sample = distinctSample(target);
  // A view of its own, so that what is worked out for one table serves the next.
  const distinct = asLasting(sliceRows(sample, 0, sample.rows));
  const enough = Math.max(FEWEST_SHARED, OVERLAP_SHARE * distinct.rows);
  const matched = tables.map((table) => [
    ...new Set(findCopies(table, distinct, roundingSlack(table, distinct)).values()),
  ]);
  const addUp = (lists: readonly number[][]): boolean => new Set(lists.flat()).size >= enough;
  if (!addUp(matched)) return tables.map(() => false);
  const telling = matched.map((rows, t) => {
    if (rows.length < FEWEST_SHARED) return [];
    const isTelling = tellingTest(stackRows([distinct, distinctSample(tables[t]!)]), tables[t]!.rows);
    const told = rows.filter((i) => isTelling(row(distinct, i)));
    // Where chance is at work, most of the rows that match are common ones.
    return told.length >= Math.max(FEWEST_SHARED, rows.length / 4) ? told : [];
  });
  const overlap = addUp(telling);
  return telling.map((rows) => overlap && rows.length > 0);
}
