import { bestSplit, type Node } from "./best-split.js";
import type { Binned } from "./binned.js";
import { addRowsOf, partRows, weighChildren } from "./node-rows.js";
import type { Tree } from "./tree.js";

export type Growth = {
  readonly depth: number;
  /** A leaf's value, from its defective share of the weight. */
  readonly leafValue: (share: number) => number;
  /** Draws the columns that one node may split. All of them, unless given. */
  readonly drawColumns?: () => Iterable<number>;
  /** A set of rows, to which those in leaves of positive value are added. */
  readonly positives?: Int32Array;
};

function rootOf({ histograms, bins }: Binned): Node {
  let clean = 0;
  let defective = 0;
  for (let bin = 0; bin < bins; bin++) {
    clean += histograms[4 * bin]!;
    defective += histograms[4 * bin + 2]!;
  }
  return { id: 0, clean, defective, place: 0 };
}

function allow({ allowed }: Binned, column: number): void {
  allowed[column >> 1]! |= 1 + (column & 1);
}

type Growing = {
  readonly binned: Binned;
  readonly growth: Growth;
  readonly rootWeight: number;
  readonly tree: Record<"column" | "threshold" | "left" | "value", number[]>;
};

function growNode(growing: Growing, node: Node, level: number): void {
  const { binned, growth, tree } = growing;
  if (growth.drawColumns && level < growth.depth) {
    binned.allowed.fill(0);
    for (const column of growth.drawColumns()) allow(binned, column);
  }
  const split = level < growth.depth ? bestSplit(binned, node, growing.rootWeight) : null;
  if (!split) {
    const share = node.defective / (node.clean + node.defective);
    const value = growth.leafValue(share > 0 ? Math.min(share, 1) : 0);
    tree.value[node.id] = value;
    if (growth.positives && value > 0) addRowsOf(binned, node.place, growth.positives);
    return;
  }
  const id = tree.left.length;
  tree.column.push(0, 0);
  tree.threshold.push(0, 0);
  tree.left.push(0, 0);
  tree.value.push(0, 0);
  tree.column[node.id] = split.column;
  tree.threshold[node.id] = split.threshold;
  tree.left[node.id] = id;

  const left = { id, clean: split.clean, defective: split.defective, place: 2 * level + 1 };
  const right = {
    id: id + 1,
    clean: node.clean - left.clean,
    defective: node.defective - left.defective,
    place: left.place + 1,
  };
  const growsOn = level + 1 < growth.depth;
  if (growsOn || growth.positives) {
    const leftIsSmaller = partRows(binned, node.place, split.column, split.last, left.place);
    if (growsOn && leftIsSmaller) weighChildren(binned, node.place, left.place, right.place);
    else if (growsOn) weighChildren(binned, node.place, right.place, left.place);
  }
  growNode(growing, left, level + 1);
  growNode(growing, right, level + 1);
}

/** Grows a CART tree from the root's rows and histogram, and leaves those as they are. */
export function growTree(binned: Binned, growth: Growth): Tree {
  const tree = { depth: growth.depth, column: [0], threshold: [0], left: [0], value: [0] };
  const root = rootOf(binned);
  for (let column = 0; column < binned.x.columns; column++) allow(binned, column);
  growNode({ binned, growth, rootWeight: root.clean + root.defective, tree }, root, 0);
  return tree;
}
