import type { Known } from "../parts/contracts/data.js";
import { FOLDS, foldsKeepingCopies, stratifiedFolds } from "../math/folds.js";
import { takeRows, type Matrix } from "../math/matrix.js";
import { seededRandom } from "../math/random.js";
import { indicesOf, take } from "../math/vector.js";

export type Fold = {
  /** Where its test rows stand among the labelled rows. */
  readonly places: Int32Array;
  readonly test: Known;
  readonly rest: Known;
};

/**
 * Shuffled, stratified fifths. They depend on the seed and the repeat, never on the method. Given the table `x`,
 * they keep the copies of a row together.
 */
export function fifthsOf({ rows, y }: Known, seed: number, repeat: number, x?: Matrix): Fold[] {
  const random = seededRandom(seed, repeat, "folds");
  const foldOf = x ? foldsKeepingCopies(takeRows(x, rows), y, random) : stratifiedFolds(y, FOLDS, random);
  const pick = (places: Int32Array): Known => ({ rows: take(rows, places), y: take(y, places) });
  return [...new Set(foldOf)]
    .sort((a, b) => a - b)
    .map((fold) => {
      const places = indicesOf(foldOf, fold);
      return { places, test: pick(places), rest: pick(indicesOf(foldOf, fold, false)) };
    });
}
