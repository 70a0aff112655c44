/**
 * The 95% interval of an AUC A over d defective and c clean rows. Hanley and McNeil (1982):
 *
 *     variance = (A(1 − A) + (d − 1)(A / (2 − A) − A²) + (c − 1)(2A² / (1 + A) − A²)) / dc
 *
 * @example
 * aucInterval(0.5, 10, 10); // [0.241, 0.759]
 */
export function aucInterval(auc: number, defective: number, clean: number): [low: number, high: number] {
  const square = auc * auc;
  const spread =
    auc -
    square +
    (defective - 1) * (auc / (2 - auc) - square) +
    (clean - 1) * ((2 * square) / (1 + auc) - square);
  const margin = 1.96 * Math.sqrt(spread / (defective * clean));
  return [Math.max(0, auc - margin), Math.min(1, auc + margin)];
}
