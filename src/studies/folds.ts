import type { Known } from "../parts/contracts/task.js";
import { FOLDS, stratifiedFolds } from "../math/folds.js";
import { seededRandom } from "../math/random.js";
import { indicesOf, take } from "../math/vector.js";

export type Fold = {
  /** Where its test rows stand among the labelled rows. */
  readonly places: Int32Array;
  readonly test: Known;
  readonly rest: Known;
};

/** Shuffled, stratified fifths. They depend on the seed and the repeat, never on the method. */
export function fifthsOf({ rows, y }: Known, seed: number, repeat: number): Fold[] {
  const foldOf = stratifiedFolds(y, FOLDS, seededRandom(seed, repeat, "folds"));
  const pick = (places: Int32Array): Known => ({ rows: take(rows, places), y: take(y, places) });
  return Array.from({ length: Math.min(FOLDS, y.length) }, (_, fold) => {
    const places = indicesOf(foldOf, fold);
    return { places, test: pick(places), rest: pick(indicesOf(foldOf, fold, false)) };
  });
}
