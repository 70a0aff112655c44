import { bestSplit, histogramAt, histogramLength, setAt, type Node, type Split } from "./best-split.js";
import { edgeOf, type Binned } from "./binned.js";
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

/** Writes the rows of a set to `listed`, and counts them. */
export function listRows({ words, listed, kernels }: Binned, set: number): number {
  return kernels.listRows(set, words, listed.byteOffset);
}

/** Adds `scale` times the weights of the first `count` listed rows to a node's histogram. */
export function addListed(binned: Binned, count: number, scale: number, place: number): void {
  const { listed, slots, pairs, bins, weights, kernels } = binned;
  kernels.addToHistogram(
    listed.byteOffset,
    count,
    slots.byteOffset,
    pairs,
    bins,
    weights.byteOffset,
    scale,
    histogramAt(binned, place),
  );
}

function weighNode(binned: Binned, place: number): void {
  const length = histogramLength(binned);
  binned.histograms.fill(0, place * length, (place + 1) * length);
  addListed(binned, listRows(binned, setAt(binned, place)), 1, place);
}

/** Makes the rows of some weight the root's, and builds its histogram. */
export function weighRoot(binned: Binned): void {
  binned.kernels.markWeighted(binned.weights.byteOffset, binned.words, setAt(binned, 0));
  weighNode(binned, 0);
}

/** Parts a node's rows into the sets at `place` and after it. Says whether the left has fewer. */
function partRows(binned: Binned, parent: Node, { column, last }: Split, place: number): boolean {
  const { words, codes, sorted, edges, kernels } = binned;
  const code = codes[64 * words * column + (sorted[last]! >> 2)]!;
  const edge = edgeOf(binned, column, code + 128);
  // A bin of one value goes left whole.
  const from = Math.max(sorted.byteOffset + 4 * (last + 1), edges[edge]!);
  const surplus = kernels.splitSet(
    setAt(binned, parent.place),
    words,
    codes.byteOffset + 64 * words * column,
    code,
    from,
    edges[edge + 1]!,
    setAt(binned, place),
    setAt(binned, place + 1),
  );
  return surplus < 0;
}

/** Counts only the smaller child's rows. The larger's histogram is the parent's without them. */
function weighChildren(binned: Binned, parent: number, smaller: number, larger: number): void {
  weighNode(binned, smaller);
  binned.kernels.subtract(
    histogramAt(binned, parent),
    histogramAt(binned, smaller),
    histogramLength(binned),
    histogramAt(binned, larger),
  );
}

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

function addRowsOf({ sets }: Binned, { place }: Node, into: Int32Array): void {
  for (let word = 0; word < into.length; word++) into[word]! |= sets[place * into.length + word]!;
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
    if (growth.positives && value > 0) addRowsOf(binned, node, growth.positives);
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

  const place = 2 * level + 1;
  const growsOn = level + 1 < growth.depth;
  const leftIsSmaller = (growsOn || growth.positives) && partRows(binned, node, split, place);
  if (growsOn)
    weighChildren(binned, node.place, leftIsSmaller ? place : place + 1, leftIsSmaller ? place + 1 : place);
  const { clean, defective } = split;
  growNode(growing, { id, clean, defective, place }, level + 1);
  growNode(
    growing,
    { id: id + 1, clean: node.clean - clean, defective: node.defective - defective, place: place + 1 },
    level + 1,
  );
}

/** Grows a CART tree from the root's rows and histogram, and leaves those as they are. */
export function growTree(binned: Binned, growth: Growth): Tree {
  const tree = { depth: growth.depth, column: [0], threshold: [0], left: [0], value: [0] };
  const root = rootOf(binned);
  for (let column = 0; column < binned.x.columns; column++) allow(binned, column);
  growNode({ binned, growth, rootWeight: root.clean + root.defective, tree }, root, 0);
  return tree;
}
