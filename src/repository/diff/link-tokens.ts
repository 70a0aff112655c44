import type { Syntax } from "../code/syntax.js";
import { align } from "./align.js";
import { signToken, wordToken } from "./code-lines.js";
import { optionalSigns } from "./optional-signs.js";
import { link, type Side, type Sides } from "./side.js";

const [SEMICOLON, RETURN] = [signToken(";"), wordToken("return")];

/** The tokens of some lines, and how many of each line's have found no match yet. */
class Stream {
  readonly tokens: Int32Array;
  /** For each token, the place of its line among the lines. */
  readonly places: number[] = [];
  readonly unmatched: Int32Array;
  /** Each line's matched words, less its other words. */
  readonly likeness: Int32Array;
  readonly words: Int32Array;

  constructor(side: Side, lines: readonly number[], syntax: Syntax) {
    const tokens: number[] = [];
    const optional = optionalSigns(side, lines, syntax);
    this.unmatched = new Int32Array(lines.length);
    this.words = new Int32Array(lines.length);
    lines.forEach((line, place) => {
      const start = tokens.length;
      for (let i = side.ends[line - 1]!; i < side.ends[line]!; i++) {
        if (optional.has(i)) continue;
        tokens.push(side.tokens[i]!);
        this.words[place]! += side.tokens[i]! & 1;
      }
      // Where semicolons are optional, a line break after `return` ends the statement.
      if (syntax.looseStyle && tokens.length > start && tokens.at(-1) === RETURN) tokens.push(SEMICOLON);
      this.unmatched[place] = tokens.length - start;
      while (this.places.length < tokens.length) this.places.push(place);
    });
    this.tokens = new Int32Array(tokens);
    this.likeness = this.words.map((words) => -words);
  }

  match(token: number): void {
    const place = this.places[token]!;
    this.unmatched[place]!--;
    this.likeness[place]! += 2 * (this.tokens[token]! & 1);
  }

  /** At least half of its words were found or, if it has none, all of its signs. */
  isRecognised(place: number): boolean {
    return this.words[place]! > 0 ? this.likeness[place]! >= 0 : this.unmatched[place] === 0;
  }
}

/** Links lines that were wrapped, joined or edited, by the tokens that they share. */
export function linkTokens(
  sides: Sides,
  oldLines: readonly number[],
  newLines: readonly number[],
  syntax: Syntax,
): void {
  if (oldLines.length === 0 || newLines.length === 0) return;
  const [old, now] = [new Stream(sides.before, oldLines, syntax), new Stream(sides.after, newLines, syntax)];
  const mates = align(old.tokens, now.tokens);
  mates.forEach((mate, token) => {
    if (mate < 0) return;
    old.match(token);
    now.match(mate);
  });
  mates.forEach((mate, token) => {
    if (mate < 0) return;
    const from = old.places[token]!;
    const to = now.places[mate]!;
    const isTelling = old.tokens[token]! & 1 || old.words[from] === 0 || now.words[to] === 0;
    if (!isTelling || !old.isRecognised(from) || !now.isRecognised(to)) return;
    link(sides, oldLines[from]!, newLines[to]!);
    if (old.unmatched[from]! > 0) sides.before.edited[oldLines[from]!] = 1;
    if (now.unmatched[to]! > 0) sides.after.edited[newLines[to]!] = 1;
  });
  // A line that only a formatter's bracket makes goes with the one above.
  for (const [side, lines, { places }] of [
    [sides.before, oldLines, old],
    [sides.after, newLines, now],
  ] as const) {
    const filled = new Set(places);
    lines.forEach((line, place) => {
      if (!filled.has(place) && !side.isHead(line - 1)) side.mates[line] = side.mates[line - 1]!;
    });
  }
}
