import type { Known } from "../parts/contracts/data.js";
import { copySets, FOLDS, foldsKeepingCopies, type CopySets } from "../math/folds.js";
import { takeRows, type Matrix } from "../math/matrix.js";
import { randomIndices, seededRandom } from "../math/random.js";
import { indicesOf, indicesWhere, range, take } from "../math/vector.js";

export type Fold = {
  /** Where its test rows stand among the labelled rows. */
  readonly places: Int32Array;
  readonly test: Known;
  readonly rest: Known;
};

/** A draw depends on these, and never on the method. */
export type Draw = { readonly seed: number; readonly repeat: number };

const pick = ({ rows, y }: Known, places: Int32Array): Known => ({
  rows: take(rows, places),
  y: take(y, places),
});

/** Every repeat of a study draws from the same rows. */
const copiesFound = new WeakMap<Known, CopySets | null>();

function copiesAmong(labelled: Known, x: Matrix): CopySets | null {
  if (!copiesFound.has(labelled)) copiesFound.set(labelled, copySets(takeRows(x, labelled.rows)));
  return copiesFound.get(labelled)!;
}

/** Shuffled, stratified folds. Given the table `x`, they keep the copies of a row together. */
export function foldsOf(labelled: Known, { seed, repeat }: Draw, x?: Matrix, count: number = FOLDS): Fold[] {
  const random = seededRandom(seed, repeat, "folds");
  const foldOf = foldsKeepingCopies(x ? copiesAmong(labelled, x) : null, labelled.y, random, count);
  return [...new Set(foldOf)]
    .sort((a, b) => a - b)
    .map((fold) => {
      const places = indicesOf(foldOf, fold);
      return { places, test: pick(labelled, places), rest: pick(labelled, indicesOf(foldOf, fold, false)) };
    });
}

/**
 * The out-of-sample bootstrap (Efron, 1983): a sample with replacement trains, and the rows that it left out are
 * scored. The copies of a row are drawn together, as one.
 */
export function bootstrapOf(labelled: Known, { seed, repeat }: Draw, x: Matrix): Fold {
  const { length } = labelled.rows;
  const { sets, places: setOf } = copiesAmong(labelled, x) ?? {
    sets: length,
    places: range(length),
  };
  const draws = new Int32Array(sets);
  for (const set of randomIndices(sets, sets, seededRandom(seed, repeat, "bootstrap"))) draws[set]!++;
  const sample: number[] = [];
  setOf.forEach((set, i) => {
    for (let drawn = 0; drawn < draws[set]!; drawn++) sample.push(i);
  });
  const places = indicesWhere(length, (i) => draws[setOf[i]!] === 0);
  return { places, test: pick(labelled, places), rest: pick(labelled, Int32Array.from(sample)) };
}
