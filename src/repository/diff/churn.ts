import { signToken, wordToken } from "./code-lines.js";
import type { Side } from "./side.js";

/** Counts in one version of a file, of lines that hold code. */
export type Churn = {
  readonly size: number;
  /** The lines that the other version lacks, or has with other code. */
  readonly changed: number;
  /** The conditions, loops and handlers in those lines. */
  readonly branches: number;
};

const BRANCH_WORDS = new Set(
  "if elif elsif elseif unless guard for foreach while until case when catch except rescue and or"
    .split(" ")
    .map(wordToken),
);
const [AND, OR] = [signToken("&"), signToken("|")];

function branchesIn({ tokens, ends }: Side, line: number): number {
  let branches = 0;
  for (let i = ends[line - 1]!; i < ends[line]!; i++) {
    const token = tokens[i]!;
    if (BRANCH_WORDS.has(token) || ((token === AND || token === OR) && tokens[i + 1] === token)) branches++;
  }
  return branches;
}

export function changedLines({ heads, mates, edited }: Side, file: number): number[] {
  const lines: number[] = [];
  for (let line = heads[file]! + 1, end = heads[file + 1]!; line < end; line++) {
    if (mates[line]! < 0 || edited[line]) lines.push(line);
  }
  return lines;
}

export function churnOf(side: Side, file: number, changed: readonly number[]): Churn {
  return {
    size: side.heads[file + 1]! - side.heads[file]! - 1,
    changed: changed.length,
    branches: changed.reduce((total, line) => total + branchesIn(side, line), 0),
  };
}
