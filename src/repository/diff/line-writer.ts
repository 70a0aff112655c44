import { finish, mix, SEED, type Lexed } from "./code-lines.js";
import { Room } from "../../math/room.js";

/** A shorter run of equal lines may be chance, so it does not show that two versions are in step. */
const CONVINCING_LINES = 8;

/** About how far two texts agree from these places on, and never more. Whole slices are compared natively. */
function commonLength(a: string, aStart: number, b: string, bStart: number): number {
  const most = Math.min(a.length - aStart, b.length - bStart);
  let length = 0;
  for (let step = 4096; step >= 64; step >>= 2) {
    for (let end = length + step; end <= most; end += step) {
      if (a.slice(aStart + length, aStart + end) !== b.slice(bStart + length, bStart + end)) break;
      length = end;
    }
  }
  return length;
}

const room = new Room();

/** Collects the lines of a text. Most are those of the file's earlier version, and are copied from there. */
export class LineWriter {
  /** Of the line that is being read. */
  number = 1;
  indent = 0;
  private readonly lines: Lexed;
  private readonly earlier: Lexed | undefined;
  private lineCount = 0;
  private tokenCount = 0;
  private firstToken = 0;
  /** The lines after the last run that was copied, here and in the earlier version. */
  private afterRun = 0;
  private afterEarlierRun = 0;
  private nextSearch = 0;

  constructor(text: string, earlier: Lexed | undefined) {
    room.clear();
    const array = (): Int32Array => room.take(text.length + 1);
    this.lines = {
      text,
      numbers: array(),
      indents: array(),
      hashes: array(),
      ends: array(),
      stops: array(),
      tokens: array(),
    };
    this.earlier = earlier;
  }

  get lineIsEmpty(): boolean {
    return this.tokenCount === this.firstToken;
  }

  get lastToken(): number {
    return this.lines.tokens[this.tokenCount - 1]!;
  }

  add(token: number): void {
    this.lines.tokens[this.tokenCount++] = token;
  }

  /** Ends a line at which something is still open. */
  breakLine(): void {
    const { lines, tokenCount } = this;
    if (!this.lineIsEmpty) {
      let hash = SEED;
      for (let i = this.firstToken; i < tokenCount; i++) hash = mix(hash ^ (hash >>> 15), lines.tokens[i]!);
      const line = this.lineCount++;
      lines.numbers[line] = this.number;
      lines.indents[line] = this.indent;
      lines.hashes[line] = finish(hash);
      lines.ends[line] = this.firstToken = tokenCount;
      lines.stops[line] = 0;
    }
    this.number++;
  }

  /** Ends a line after which nothing is open, and copies the known lines that follow. Gives where to read on. */
  endLine(stop: number): number {
    const line = this.lineCount;
    this.breakLine();
    if (line === this.lineCount) return stop;
    this.lines.stops[line] = stop;
    if (!this.earlier || line < this.nextSearch) return stop;
    // Searches grow rarer in new code, or a rewritten file would cost the square of its lines.
    this.nextSearch = line + ((line - this.afterRun) >> 2);
    const { hashes } = this.earlier;
    const ahead = hashes.indexOf(this.lines.hashes[line]!, this.afterEarlierRun);
    const twin = ahead >= 0 ? ahead : hashes.indexOf(this.lines.hashes[line]!);
    return twin < 0 ? stop : this.copyAfter(this.earlier, twin, stop);
  }

  /** Equal text gives equal lines, if it starts with nothing open and after the same token. */
  private copyAfter(earlier: Lexed, twin: number, stop: number): number {
    const { lines } = this;
    const { numbers, ends, stops } = earlier;
    if (stops[twin] === 0 || earlier.tokens[ends[twin]! - 1] !== this.lastToken) return stop;
    const limit = stops[twin]! + commonLength(earlier.text, stops[twin]!, lines.text, stop);
    let last = twin;
    for (let line = twin + 1; line < stops.length && stops[line]! <= limit; line++) {
      if (stops[line]! > 0) last = line;
    }
    if (last === twin) return stop;

    lines.indents.set(earlier.indents.subarray(twin + 1, last + 1), this.lineCount);
    lines.hashes.set(earlier.hashes.subarray(twin + 1, last + 1), this.lineCount);
    lines.tokens.set(earlier.tokens.subarray(ends[twin], ends[last]), this.tokenCount);
    const numberShift = this.number - 1 - numbers[twin]!;
    const tokenShift = this.tokenCount - ends[twin]!;
    const textShift = stop - stops[twin]!;
    for (let from = twin + 1, to = this.lineCount; from <= last; from++, to++) {
      lines.numbers[to] = numbers[from]! + numberShift;
      lines.ends[to] = ends[from]! + tokenShift;
      lines.stops[to] = stops[from]! && stops[from]! + textShift;
    }
    this.lineCount += last - twin;
    this.tokenCount = this.firstToken = ends[last]! + tokenShift;
    this.number = numbers[last]! + numberShift + 1;
    if (last - twin >= CONVINCING_LINES) {
      this.afterRun = this.lineCount;
      this.afterEarlierRun = last + 1;
    }
    return stops[last]! + textShift;
  }

  /** The lines in memory of their own. */
  close(): Lexed {
    this.breakLine();
    const { lines, lineCount, tokenCount } = this;
    const own = new Room(5 * lineCount + tokenCount);
    const keep = (array: Int32Array, length: number = lineCount): Int32Array => {
      const kept = own.take(length);
      kept.set(array.subarray(0, length));
      return kept;
    };
    return {
      text: lines.text,
      numbers: keep(lines.numbers),
      indents: keep(lines.indents),
      hashes: keep(lines.hashes),
      ends: keep(lines.ends),
      stops: keep(lines.stops),
      tokens: keep(lines.tokens, tokenCount),
    };
  }
}
