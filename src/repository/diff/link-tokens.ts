import type { Syntax } from "../code/syntax.js";
import { align } from "./align.js";
import { signToken, wordToken } from "./code-lines.js";
import { optionalSigns } from "./optional-signs.js";
import { Room } from "../../math/room.js";
import { link, type Side, type Sides } from "./side.js";

const [SEMICOLON, RETURN] = [signToken(";"), wordToken("return")];

const room = new Room();

/** The tokens of some lines, and how many of each line's have found no match yet. */
class Stream {
  readonly tokens: Int32Array;
  /** For each token, the place of its line among the lines. */
  readonly places: Int32Array;
  readonly unmatched: Int32Array;
  /** Each line's matched words, less its other words. */
  readonly likeness: Int32Array;
  readonly words: Int32Array;
  /** The lines that hold nothing but optional signs. */
  readonly bare: number[] = [];

  constructor(side: Side, lines: readonly number[], syntax: Syntax) {
    const optional = optionalSigns(side, lines, syntax);
    const most = lines.reduce((total, line) => total + side.length(line) + 1, 0);
    const [tokens, places] = [room.take(most), room.take(most)];
    this.unmatched = room.take(lines.length);
    this.likeness = room.take(lines.length);
    this.words = room.take(lines.length);
    let count = 0;
    for (let place = 0; place < lines.length; place++) {
      const start = count;
      let words = 0;
      for (let i = side.ends[lines[place]! - 1]!, end = side.ends[lines[place]!]!; i < end; i++) {
        const token = side.tokens[i]!;
        // Only a sign can be optional.
        if (token & 1) words++;
        else if (optional.has(i)) continue;
        tokens[count++] = token;
      }
      // Where semicolons are optional, a line break after `return` ends the statement.
      if (syntax.looseStyle && count > start && tokens[count - 1] === RETURN) tokens[count++] = SEMICOLON;
      for (let i = start; i < count; i++) places[i] = place;
      if (count === start) this.bare.push(lines[place]!);
      this.unmatched[place] = count - start;
      this.words[place] = words;
      this.likeness[place] = -words;
    }
    this.tokens = tokens.subarray(0, count);
    this.places = places.subarray(0, count);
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

/** A line that only a formatter's bracket makes goes with the one above. */
function joinBareLines(side: Side, { bare }: Stream): void {
  for (const line of bare) if (!side.isHead(line - 1)) side.mates[line] = side.mates[line - 1]!;
}

/** Links lines that were wrapped, joined or edited, by the tokens that they share. */
export function linkTokens(
  sides: Sides,
  oldLines: readonly number[],
  newLines: readonly number[],
  syntax: Syntax,
): void {
  if (oldLines.length === 0 || newLines.length === 0) return;
  room.clear();
  const [old, now] = [new Stream(sides.before, oldLines, syntax), new Stream(sides.after, newLines, syntax)];
  const mates = align(old.tokens, now.tokens);
  for (let token = 0; token < mates.length; token++) {
    if (mates[token]! < 0) continue;
    old.match(token);
    now.match(mates[token]!);
  }
  for (let token = 0; token < mates.length; token++) {
    if (mates[token]! < 0) continue;
    const from = old.places[token]!;
    const to = now.places[mates[token]!]!;
    const isTelling = old.tokens[token]! & 1 || old.words[from] === 0 || now.words[to] === 0;
    if (!isTelling || !old.isRecognised(from) || !now.isRecognised(to)) continue;
    link(sides, oldLines[from]!, newLines[to]!);
    if (old.unmatched[from]! > 0) sides.before.edited[oldLines[from]!] = 1;
    if (now.unmatched[to]! > 0) sides.after.edited[newLines[to]!] = 1;
  }
  joinBareLines(sides.before, old);
  joinBareLines(sides.after, now);
}
