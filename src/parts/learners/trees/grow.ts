import type { Binned } from "./binned.js";
import type { Tree } from "./tree.js";

export type Growth = {
  readonly depth: number;
  /** A leaf's value, from its defective share of the weight. */
  readonly leafValue: (share: number) => number;
  /** Fills the table's `drawn` with the columns that one node may split. */
  readonly drawColumns?: (into: Int32Array) => void;
  /** Leaves of positive value vote their rows defective, for the kernel `listMisvoted`. */
  readonly votes?: boolean;
};

type Growing = Record<"column" | "threshold" | "left" | "value", number[]>;

/** Midway between the values on the two sides of the split that was just found. */
function thresholdOf({ x, kernels }: Binned, column: number): number {
  const below = x.data[kernels.rowBelow() * x.columns + column]!;
  const above = x.data[kernels.rowAbove() * x.columns + column]!;
  const middle = below / 2 + above / 2;
  return middle < above ? middle : below;
}

/** The kernels know a node by its place: 0 for the root, and the next two for the two children on each level. */
function growNode(binned: Binned, growth: Growth, tree: Growing, node: number, place: number): void {
  const { kernels } = binned;
  const { depth, votes = false } = growth;
  const level = (place + 1) >> 1;
  const left = 2 * level + 1;
  if (level < depth) growth.drawColumns?.(binned.drawn);
  if (level === depth || !kernels.splitNode({ place, left, growOn: level + 1 < depth, keepRows: votes })) {
    const value = growth.leafValue(kernels.defectiveShare({ place }));
    tree.value[node] = value;
    if (votes && value > 0) kernels.voteDefective({ place });
    return;
  }
  const child = tree.left.length;
  tree.column.push(0, 0);
  tree.threshold.push(0, 0);
  tree.left.push(0, 0);
  tree.value.push(0, 0);
  tree.column[node] = kernels.splitColumn();
  tree.threshold[node] = thresholdOf(binned, tree.column[node]);
  tree.left[node] = child;
  growNode(binned, growth, tree, child, left);
  growNode(binned, growth, tree, child + 1, left + 1);
}

/** Grows a CART tree from the root that the kernel `weighRoot` made. */
export function growTree(binned: Binned, growth: Growth): Tree {
  const tree = { depth: growth.depth, column: [0], threshold: [0], left: [0], value: [0] };
  growNode(binned, growth, tree, 0, 0);
  return tree;
}
