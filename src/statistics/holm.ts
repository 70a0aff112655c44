import { ascendingOrder } from "../math/sort-order.js";

/**
 * Holm's step-down correction of a family of p-values, in their own order.
 *
 * @example
 * holm([0.04, 0.01, 0.03]); // [0.06, 0.03, 0.06]
 */
export function holm(pValues: readonly number[]): number[] {
  const corrected = [...pValues];
  let floor = 0;
  ascendingOrder(pValues).forEach((index, place) => {
    floor = Math.max(floor, Math.min(1, (pValues.length - place) * pValues[index]!));
    corrected[index] = floor;
  });
  return corrected;
}
