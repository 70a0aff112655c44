import { countUpTo } from "../../math/vector.js";
import type { FlatTree } from "./flat-tree.js";
import { COMMENT } from "./grammar.js";
import type { Piece } from "./pieces.js";

/** Lines, counted from 1, with both ends included. */
export type Span = readonly [first: number, last: number];

/** Where each line starts. */
export function lineStarts(text: string): number[] {
  const starts = [0];
  for (let i = text.indexOf("\n"); i >= 0; i = text.indexOf("\n", i + 1)) starts.push(i + 1);
  return starts;
}

export const lineAt: (starts: readonly number[], place: number) => number = countUpTo;

/** The lines on which a piece has more than comments and space, in order. */
export function codeLines(tree: FlatTree, starts: readonly number[], { run, stretch }: Piece): number[] {
  const lines: number[] = [];
  let line = lineAt(starts, stretch[0]);
  const addLines = (start: number, end: number): void => {
    for (let i = start; i < end; i++) {
      if (tree.text.charCodeAt(i) <= 32) continue;
      while (line < starts.length && starts[line]! <= i) line++;
      if (lines.at(-1) !== line) lines.push(line);
      i = (starts[line] ?? end) - 1;
    }
  };
  let place = stretch[0];
  for (let index = run[0]; index < run[1]; index++) {
    if (!(tree.roles[index]! & COMMENT)) continue;
    addLines(place, tree.starts[index]!);
    place = tree.ends[index]!;
  }
  addLines(place, stretch[1]);
  return lines;
}
