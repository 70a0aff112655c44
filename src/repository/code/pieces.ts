import { stretchOf, type FlatTree, type Run } from "./flat-tree.js";
import type { Stretch } from "./language.js";

/** A part of a file, both as nodes and as text. */
export type Piece = { readonly run: Run; readonly stretch: Stretch };

/** The piece from one node to a later sibling. */
export function pieceOf(tree: FlatTree, first: number, last: number = first): Piece {
  return { run: [first, tree.afters[last]!], stretch: stretchOf(tree, first, last) };
}

export const inOrder = (pieces: readonly Piece[]): Piece[] => pieces.toSorted((a, b) => a.run[0] - b.run[0]);

/** What is left of `wholes` without the `holes` that lie inside them. Both are in order, and neither overlaps itself. */
export function without(wholes: readonly Piece[], holes: readonly Piece[]): Piece[] {
  const left: Piece[] = [];
  let next = 0;
  for (const { run, stretch } of wholes) {
    let [first, start] = [run[0], stretch[0]];
    for (; next < holes.length && holes[next]!.run[0] < run[1]; next++) {
      const hole = holes[next]!;
      if (hole.run[0] < first) continue;
      left.push({ run: [first, hole.run[0]], stretch: [start, hole.stretch[0]] });
      [first, start] = [hole.run[1], hole.stretch[1]];
    }
    left.push({ run: [first, run[1]], stretch: [start, stretch[1]] });
  }
  return left;
}
