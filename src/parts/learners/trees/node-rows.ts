// A node that is being grown has a set of rows and a histogram of their weights, both found by its place.
// The root's place is 0, and the two children on each level have the next two.
import { edgeOf, type Binned } from "./binned.js";

const histogramLength = ({ pairs, bins }: Binned): number => 4 * pairs * bins;

export function histogramAt(binned: Binned, place: number): number {
  return binned.histograms.byteOffset + 8 * place * histogramLength(binned);
}

export function setAt({ sets, words }: Binned, place: number): number {
  return sets.byteOffset + 8 * place * words;
}

export function holdsRow({ sets, words }: Binned, place: number, row: number): boolean {
  return ((sets[2 * words * place + (row >> 5)]! >> row) & 1) === 1;
}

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

/** Parts a node's rows, after the entry `last` of `sorted`, between `place` and the next. Says whether the left has fewer. */
export function partRows(
  binned: Binned,
  parent: number,
  column: number,
  last: number,
  place: number,
): boolean {
  const { words, codes, sorted, edges, kernels } = binned;
  const code = codes[64 * words * column + (sorted[last]! >> 2)]!;
  const edge = edgeOf(binned, column, code + 128);
  // A bin of one value goes left whole.
  const from = Math.max(sorted.byteOffset + 4 * (last + 1), edges[edge]!);
  const surplus = kernels.splitSet(
    setAt(binned, parent),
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
export function weighChildren(binned: Binned, parent: number, smaller: number, larger: number): void {
  weighNode(binned, smaller);
  binned.kernels.subtract(
    histogramAt(binned, parent),
    histogramAt(binned, smaller),
    histogramLength(binned),
    histogramAt(binned, larger),
  );
}

export function addRowsOf({ sets }: Binned, place: number, into: Int32Array): void {
  for (let word = 0; word < into.length; word++) into[word]! |= sets[place * into.length + word]!;
}
