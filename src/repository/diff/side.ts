import { CONTINUED, signToken, wordToken, type CodeLines } from "./code-lines.js";
import type { Room } from "../../math/room.js";

const tokenSet = (signs: string, words: string = ""): Set<number> =>
  new Set([...Array.from(signs, signToken), ...words.split(" ").map(wordToken)]);

const DECORATORS = tokenSet("@[");
const CONTROL = tokenSet(
  "#",
  "if else elif elsif unless guard for foreach while until loop do try catch except finally with switch match when case return",
);
const [COLON, HASH, BRACKET] = [signToken(":"), signToken("#"), signToken("[")];
const [BRACE, OPENING_BRACE] = [signToken("}"), signToken("{")];
const [CLOSING_BRACKET, PARENTHESIS, END] = [signToken("]"), signToken(")"), wordToken("end")];

function copyShifted(from: Int32Array, to: Int32Array, start: number, shift: number): void {
  for (let i = 0; i < from.length; i++) to[start + i] = from[i]! + shift;
}

/**
 * The code lines of a patch's files, before or after it, one file after another. A line without tokens heads
 * each file, and one more follows the last.
 */
export class Side implements CodeLines {
  readonly numbers: Int32Array;
  readonly indents: Int32Array;
  readonly hashes: Int32Array;
  readonly ends: Int32Array;
  readonly tokens: Int32Array;
  /** Where each file's head is. */
  readonly heads: number[] = [];
  /** The line that each is indented under or, for a closing line, the one that it closes. */
  readonly parents: Int32Array;
  /** The line of the other side that each corresponds to, or -1. */
  readonly mates: Int32Array;
  /** 1 where a line has a mate, and yet its code differs. */
  readonly edited: Int32Array;
  /** 1 where a line is known to have no mate. */
  readonly settled: Int32Array;

  /** `headHash` is even, and differs between the sides, so that no run of equal lines leaves its file. */
  constructor(files: readonly (CodeLines | null)[], headHash: number, room: Room) {
    const size = files.reduce((lines, file) => lines + 1 + (file?.hashes.length ?? 0), 1);
    this.numbers = room.take(size);
    this.indents = room.take(size);
    this.hashes = room.take(size);
    this.ends = room.take(size);
    this.tokens = room.take(files.reduce((tokens, file) => tokens + (file?.tokens.length ?? 0), 0));
    this.mates = room.take(size).fill(-1);
    this.edited = room.take(size).fill(0);
    this.settled = room.take(size).fill(0);
    let [line, token] = [0, 0];
    for (const file of [...files, null]) {
      this.heads.push(line);
      this.numbers[line] = 0;
      this.indents[line] = -1;
      this.hashes[line] = headHash;
      this.ends[line++] = token;
      if (!file) continue;
      this.numbers.set(file.numbers, line);
      this.indents.set(file.indents, line);
      this.hashes.set(file.hashes, line);
      this.tokens.set(file.tokens, token);
      copyShifted(file.ends, this.ends, line, token);
      line += file.ends.length;
      token += file.tokens.length;
    }
    this.parents = room.take(size);
    this.findParents();
  }

  private findParents(): void {
    const { indents, parents } = this;
    for (let line = 0, open = 0; line < indents.length; line++) {
      const indent = indents[line]!;
      if (indent < 0) open = line;
      else if (indent !== CONTINUED) {
        while (indents[open]! > indent) open = parents[open]!;
        if (indents[open] === indent && !this.closes(line))
          while (indents[open]! >= indent) open = parents[open]!;
      }
      parents[line] = open;
      if (indent !== CONTINUED) open = line;
    }
  }

  isHead(line: number): boolean {
    return this.indents[line]! < 0;
  }

  /** The line after a line and all that hangs under it. */
  endOf(line: number): number {
    let end = line + 1;
    while (this.parents[end]! >= line && !this.isHead(end)) end++;
    return end;
  }

  /** How many tokens the lines from `first` up to `end` hold. */
  length(first: number, end: number = first + 1): number {
    return this.ends[end - 1]! - this.ends[first - 1]!;
  }

  firstToken(line: number): number {
    return this.tokens[this.ends[line - 1]!]!;
  }

  lastToken(line: number): number {
    return this.tokens[this.ends[line]! - 1]!;
  }

  /** A brace on a line of its own belongs to the heading above it, as a closing one does. */
  closes(line: number): boolean {
    const first = this.firstToken(line);
    return (
      first === BRACE ||
      first === OPENING_BRACE ||
      first === PARENTHESIS ||
      first === CLOSING_BRACKET ||
      first === END
    );
  }

  /** Whether something new begins here, as opposed to going on with or closing what is above. */
  begins(line: number): boolean {
    return this.indents[line] !== CONTINUED && !this.isHead(line) && !this.closes(line);
  }

  decorates(line: number): boolean {
    const first = this.firstToken(line);
    return DECORATORS.has(first) || (first === HASH && this.tokens[this.ends[line - 1]! + 1] === BRACKET);
  }

  /** Whether a function or a class may start here: it has a body, and is no branch, loop or label. */
  mayDefine(line: number): boolean {
    if (!this.begins(line) || CONTROL.has(this.firstToken(line))) return false;
    if (this.length(line) === 2 && this.lastToken(line) === COLON) return false;
    return this.parents[line + 1] === line || this.lastToken(line) === BRACE;
  }
}

export type Sides = { readonly before: Side; readonly after: Side };

/** Makes two lines mates. One that has a mate keeps it, since a wrapped line has several counterparts. */
export function link({ before, after }: Sides, old: number, now: number): void {
  if (before.mates[old]! < 0) before.mates[old] = now;
  if (after.mates[now]! < 0) after.mates[now] = old;
}
