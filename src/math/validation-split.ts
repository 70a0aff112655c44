import { permutation, type Random } from "./random.js";
import { descendingOrder } from "./sort-order.js";
import { indicesWhere, take } from "./vector.js";

/**
 * Ryu and Baik, Fig. 2: of a random half of the rows, those most like the target are held out, a fifth of all
 * rows. The other half keeps similar rows in training too.
 */
export function splitBySimilarity(
  similarity: Int32Array,
  random: Random,
): { kept: Int32Array; held: Int32Array } {
  const { length } = similarity;
  const half = permutation(length, random).subarray(0, Math.floor(length / 2));
  const held = take(half, descendingOrder(take(similarity, half)).subarray(0, Math.floor(length / 5)));
  const isHeld = new Uint8Array(length);
  for (const row of held) isHeld[row] = 1;
  return { kept: indicesWhere(length, (row) => isHeld[row] === 0), held };
}
