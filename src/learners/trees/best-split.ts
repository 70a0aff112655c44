import type { Binned } from "./binned.js";

export type Node = {
  readonly id: number;
  readonly clean: number;
  readonly defective: number;
  /** Which of the histograms, and which of the sets of rows, are its own. */
  readonly place: number;
};

/** The weights are those of the left side. */
export type Split = {
  readonly column: number;
  readonly threshold: number;
  readonly clean: number;
  readonly defective: number;
  /** The place in `sorted` of the node's last row on the left. */
  readonly last: number;
};

export const histogramLength = ({ pairs, bins }: Binned): number => 4 * pairs * bins;

export function histogramAt(binned: Binned, place: number): number {
  return binned.histograms.byteOffset + 8 * place * histogramLength(binned);
}

export function setAt({ sets, words }: Binned, place: number): number {
  return sets.byteOffset + 8 * place * words;
}

/** The place of the node's nearest row from `from` on, walking a column's sorted rows by `step`. Or −1. */
function nearestMember(
  { x, sorted, sets, words }: Binned,
  node: Node,
  column: number,
  from: number,
  step: number,
): number {
  for (let at = from; at >= column * x.rows && at < (column + 1) * x.rows; at += step) {
    const row = sorted[at]! >> 2;
    if ((sets[2 * words * node.place + (row >> 5)]! >> row) & 1) return at;
  }
  return -1;
}

/** The exact best Gini split of a node, as CART finds it, or null if no split gains anything. */
export function bestSplit(binned: Binned, node: Node, rootWeight: number): Split | null {
  const { x, pairs, bins, allowed, edges, sorted, weights, found, kernels } = binned;
  const { clean, defective, place } = node;
  const guard = 1e-14 * rootWeight * (clean + defective);
  if (!(clean * defective > guard)) return null;
  const splits = kernels.findSplit(
    histogramAt(binned, place),
    pairs,
    bins,
    allowed.byteOffset,
    edges.byteOffset,
    setAt(binned, place),
    weights.byteOffset,
    clean,
    defective,
    guard,
    found.byteOffset,
  );
  if (!splits) return null;
  const cut = ((found[2]! - sorted.byteOffset) / 4) | 0;
  const column = Math.floor(cut / x.rows);
  const last = nearestMember(binned, node, column, cut, -1);
  const next = nearestMember(binned, node, column, cut + 1, 1);
  if (last < 0 || next < 0) return null;
  const below = x.data[(sorted[last]! >> 2) * x.columns + column]!;
  const above = x.data[(sorted[next]! >> 2) * x.columns + column]!;
  const middle = below / 2 + above / 2;
  return { column, threshold: middle < above ? middle : below, clean: found[0]!, defective: found[1]!, last };
}
