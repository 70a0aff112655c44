import type { Binned } from "./binned.js";
import { histogramAt, holdsRow, setAt } from "./node-rows.js";

export type Node = {
  readonly id: number;
  readonly clean: number;
  readonly defective: number;
  /** As `node-rows.ts` describes. */
  readonly place: number;
};

/** The weights are those of the left side. */
export type Split = {
  readonly column: number;
  readonly threshold: number;
  readonly clean: number;
  readonly defective: number;
  /** The entry of `sorted` that is the node's last on the left. */
  readonly last: number;
};

/** The node's nearest entry from `from` on, walking a column's part of `sorted` by `step`. Or −1. */
function nearestMember(binned: Binned, node: Node, column: number, from: number, step: number): number {
  const { x, sorted } = binned;
  for (let at = from; at >= column * x.rows && at < (column + 1) * x.rows; at += step) {
    if (holdsRow(binned, node.place, sorted[at]! >> 2)) return at;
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
