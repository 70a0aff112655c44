import { mergeEqualRows } from "./equal-rows.js";
import { column, type Matrix } from "./matrix.js";
import { nearCopySets } from "./near-copies.js";
import { permutation, type Random } from "./random.js";
import { sum, take } from "./vector.js";

export const FOLDS = 5;

/** Deals the rows of one class out in turn, going on from `dealt` rows, and gives the new count. */
function deal(
  y: ArrayLike<number>,
  label: number,
  order: Int32Array,
  folds: number,
  dealt: number,
  foldOf: Uint8Array,
): number {
  for (let at = 0; at < order.length; at++) if (y[order[at]!] === label) foldOf[order[at]!] = dealt++ % folds;
  return dealt;
}

/** The fold of each row. Each class is shuffled and dealt out in turn, so the folds match in size and rate. */
export function stratifiedFolds(y: ArrayLike<number>, folds: number, random: Random): Uint8Array {
  const order = permutation(y.length, random);
  const foldOf = new Uint8Array(y.length);
  deal(y, 0, order, folds, deal(y, 1, order, folds, 0, foldOf), foldOf);
  return foldOf;
}

/** A handful of distinct rows that fill the grid of their values, as those of two flags do, are no copies. */
function isCoarse(distinct: Matrix): boolean {
  if (distinct.rows >= FOLDS ** 2) return false;
  let grid = 1;
  for (let j = 0; j < distinct.columns; j++) grid *= new Set(column(distinct, j)).size;
  return grid <= 2 * distinct.rows;
}

export type CopySets = { readonly sets: number; readonly places: Int32Array };

/**
 * Numbers the sets of copies, and gives each row's set. Null if no row is a copy of another.
 * A copy may be rounded, and may differ in `oddColumns` columns.
 */
export function copySets(x: Matrix, oddColumns: 0 | 1 = 1): CopySets | null {
  const { distinct, places } = mergeEqualRows(x);
  const near = nearCopySets(distinct, oddColumns);
  if (near) return { sets: new Set(near).size, places: take(near, places) };
  return distinct.rows === x.rows || isCoarse(distinct) ? null : { sets: distinct.rows, places };
}

/**
 * Stratified folds in which copies stay together. Each set of them, the largest first, joins the fold that
 * has least of its classes. Without copies these are the folds of `stratifiedFolds`.
 */
export function foldsKeepingCopies(
  copies: CopySets | null,
  y: Uint8Array,
  random: Random,
  count: number = FOLDS,
): Uint8Array {
  if (!copies) return stratifiedFolds(y, count, random);
  const { sets, places } = copies;
  const [clean, defective] = [new Int32Array(sets), new Int32Array(sets)];
  places.forEach((set, i) => (y[i] ? defective : clean)[set]!++);
  const rowsOf = (set: number): number => clean[set]! + defective[set]!;
  const [allClean, allDefective] = [sum(clean) || 1, sum(defective) || 1];
  const folds = Array.from({ length: count }, () => ({ clean: 0, defective: 0 }));
  const foldOfSet = new Uint8Array(sets);
  for (const set of permutation(sets, random).sort((a, b) => rowsOf(b) - rowsOf(a))) {
    const crowding = folds.map(
      (fold) =>
        (clean[set]! * fold.clean) / allClean ** 2 + (defective[set]! * fold.defective) / allDefective ** 2,
    );
    const fold = crowding.indexOf(Math.min(...crowding));
    foldOfSet[set] = fold;
    folds[fold]!.clean += clean[set]!;
    folds[fold]!.defective += defective[set]!;
  }
  return new Uint8Array(y.length).map((_, i) => foldOfSet[places[i]!]!);
}
