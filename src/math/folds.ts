import { permutation, type Random } from "./random.js";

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
