import type { Syntax } from "../code/syntax.js";

/** A file's lines of code as tokens, without comments, blank lines and spacing. Each array has an entry a line. */
export type CodeLines = {
  /** Where each line stands in the file, counted from 1. */
  readonly numbers: Int32Array;
  /** In columns, or `CONTINUED`. */
  readonly indents: Int32Array;
  /** Odd, and equal where the tokens are. */
  readonly hashes: Int32Array;
  /** Where each line's tokens end. */
  readonly ends: Int32Array;
  /** A sign is twice its character code. A word or a string is an odd hash. */
  readonly tokens: Int32Array;
};

/** Stands for the indent of a line that goes on with a string or, under the offside rule, with a statement. */
export const CONTINUED = 1 << 30;

export const signToken = (sign: string): number => 2 * sign.charCodeAt(0);

const SEED = -2_128_831_035;
const mix = (hash: number, value: number): number => Math.imul(hash ^ value, 16_777_619);
const finish = (hash: number): number => ((hash ^ (hash >>> 15)) << 1) | 1;

function hashText(text: string, start: number, end: number, seed: number): number {
  let hash = seed;
  for (let i = start; i < end; i++) hash = mix(hash, text.charCodeAt(i));
  return finish(hash);
}

export const wordToken = (word: string): number => hashText(word, 0, word.length, SEED);

const [SIGN, SPACE, WORD, NEWLINE, SPECIAL] = [0, 1, 2, 3, 4];
const [TAB, LINE_FEED, RETURN, BLANK, BACKSLASH] = [9, 10, 13, 32, 92];

/** After these, a slash starts a regular expression and does not divide. */
const BEFORE_REGEX = new Set(Array.from("(,=:[!&|?{;>~", signToken).concat(wordToken("return")));
const REGEX = /\/(?:\\.|\[(?:\\.|[^\\\]\n]){0,200}\]|[^\\/[\n]){1,400}\//y;
const REST_IS_EMPTY = /[ \t\r]*(?:#|\n|$)/y;

function endOfMatch(expression: RegExp, text: string, at: number): number {
  expression.lastIndex = at;
  return expression.test(text) ? expression.lastIndex : -1;
}

const kindTables = new WeakMap<Syntax, Uint8Array>();

function kindsOf(syntax: Syntax): Uint8Array {
  const { lineComments, quotes, longQuotes, otherStrings, offside } = syntax;
  const marks = [...lineComments, ...quotes, ...longQuotes].map((mark) => mark[0]).join("");
  const special = `/\\${marks}${otherStrings ? `"'<%` : ""}${offside ? "([{}])" : ""}`;
  return Uint8Array.from({ length: 128 }, (_, code) => {
    const character = String.fromCharCode(code);
    if (code <= BLANK) return code === LINE_FEED ? NEWLINE : SPACE;
    return /[\w$]/.test(character) ? WORD : special.includes(character) ? SPECIAL : SIGN;
  });
}

/** Whatever might be code is read as code: a mark that is never closed is only a sign. */
class Lexer {
  private readonly text: string;
  private readonly syntax: Syntax;
  private readonly lines: Record<keyof CodeLines, Int32Array>;
  private lineCount = 0;
  private tokenCount = 0;
  private firstToken = 0;
  private number = 1;
  private indent = 0;
  private brackets = 0;
  /** Once a mark was not closed, no later one of its kind is. */
  private readonly unclosed = new Set<string>();

  constructor(text: string, syntax: Syntax, room: CodeLines) {
    this.text = text;
    this.syntax = syntax;
    this.lines = room;
  }

  read(kinds: Uint8Array): CodeLines {
    const { text } = this;
    const { numbers, indents, hashes, ends, tokens } = this.lines;
    for (let at = this.startLine(0); at < text.length;) {
      let code = text.charCodeAt(at);
      const kind = code < 128 ? kinds[code] : WORD;
      if (kind === WORD) {
        let hash = SEED;
        do {
          hash = mix(hash, code);
          code = ++at < text.length ? text.charCodeAt(at) : 0;
        } while (code >= 128 || kinds[code] === WORD);
        tokens[this.tokenCount++] = finish(hash);
      } else if (kind === SPACE) at++;
      else if (kind === SIGN) {
        tokens[this.tokenCount++] = 2 * code;
        at++;
      } else if (kind === NEWLINE) {
        this.endLine();
        at = this.startLine(at + 1);
      } else at = this.readSpecial(at);
    }
    this.endLine();
    const { lineCount, tokenCount } = this;
    return {
      numbers: numbers.slice(0, lineCount),
      indents: indents.slice(0, lineCount),
      hashes: hashes.slice(0, lineCount),
      ends: ends.slice(0, lineCount),
      tokens: tokens.slice(0, tokenCount),
    };
  }

  private startLine(start: number): number {
    let [at, indent] = [start, 0];
    for (; at < this.text.length; at++) {
      const code = this.text.charCodeAt(at);
      if (code === BLANK) indent++;
      else if (code === TAB) indent += 8 - (indent % 8);
      else break;
    }
    this.indent = this.brackets > 0 ? CONTINUED : indent;
    return at;
  }

  private endLine(): void {
    const { lines, tokenCount } = this;
    if (tokenCount > this.firstToken) {
      let hash = SEED;
      for (let i = this.firstToken; i < tokenCount; i++) hash = mix(hash ^ (hash >>> 15), lines.tokens[i]!);
      const line = this.lineCount++;
      lines.numbers[line] = this.number;
      lines.indents[line] = this.indent;
      lines.hashes[line] = finish(hash);
      lines.ends[line] = this.firstToken = tokenCount;
    }
    this.number++;
  }

  private readSpecial(at: number): number {
    const { text, syntax } = this;
    const character = text[at]!;
    const endOfComment = this.endOfComment(at);
    if (endOfComment >= 0) return this.skip(at, endOfComment);
    const isQuote = character === '"' || character === "'";
    if (syntax.otherStrings && (isQuote || character === "<" || character === "%")) {
      const end = endOfMatch(syntax.otherStrings, text, at);
      if (end > at) return this.readString(at, end, "");
    }
    const long = syntax.longQuotes.find((mark) => text.startsWith(mark, at));
    const mark = long ?? (syntax.quotes.includes(character) ? character : undefined);
    const end = mark === undefined ? -1 : this.endOfString(at, mark, long !== undefined);
    if (end >= 0) return this.readString(at, end, mark!);
    if (character === "/" && BEFORE_REGEX.has(this.lines.tokens[this.tokenCount - 1]!)) {
      const endOfRegex = endOfMatch(REGEX, text, at);
      if (endOfRegex >= 0) return this.readString(at, endOfRegex, "");
    }
    if (character === "\\") return this.readBackslash(at);
    if ("([{".includes(character)) this.brackets++;
    else if (")]}".includes(character) && this.brackets > 0) this.brackets--;
    this.lines.tokens[this.tokenCount++] = signToken(character);
    return at + 1;
  }

  private endOfComment(at: number): number {
    const { text, syntax } = this;
    // A mark that clings to what is before it, as in http://, may lie in text that is not known as a string.
    const clings = at > 0 && ":\\$".includes(text[at - 1]!);
    if (
      !clings &&
      syntax.lineComments.some((mark) => text.startsWith(mark, at)) &&
      !text.startsWith("#[", at)
    )
      return this.endOfLine(at);
    if (!syntax.blockComments || !text.startsWith("/*", at) || this.unclosed.has("/*")) return -1;
    const end = text.indexOf("*/", at + 2);
    if (end < 0) this.unclosed.add("/*");
    // Likewise a glob such as src/*, which would swallow the lines that follow.
    const mayRunOn = at === 0 || text.charCodeAt(at - 1) <= BLANK || "{;(".includes(text[at - 1]!);
    return end >= 0 && (mayRunOn || !text.slice(at, end).includes("\n")) ? end + 2 : -1;
  }

  private endOfLine(at: number): number {
    const end = this.text.indexOf("\n", at);
    return end < 0 ? this.text.length : end;
  }

  private endOfString(start: number, mark: string, isLong: boolean): number {
    const { text } = this;
    if (this.unclosed.has(mark)) return -1;
    const first = mark.charCodeAt(0);
    for (let at = start + mark.length; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === first && text.startsWith(mark, at)) return at + mark.length;
      if (code === LINE_FEED && !isLong) return -1;
      if (code === BACKSLASH) at += text.charCodeAt(at + 1) === RETURN ? 2 : 1;
    }
    this.unclosed.add(mark);
    return -1;
  }

  private skip(start: number, end: number): number {
    const skipped = this.text.slice(start, end);
    for (let at = skipped.indexOf("\n"); at >= 0; at = skipped.indexOf("\n", at + 1)) this.endLine();
    return end;
  }

  /** Each line of a string is one token, spaces and all. */
  private readString(start: number, end: number, mark: string): number {
    const { text, syntax } = this;
    const startsStatement = this.tokenCount === this.firstToken && this.indent !== CONTINUED;
    if (syntax.offside && startsStatement && endOfMatch(REST_IS_EMPTY, text, end) >= 0)
      return this.skip(start, end);
    const seed = syntax.looseStyle && mark === "'" ? signToken('"') : signToken(mark || " ");
    const last = end - mark.length;
    for (let from = start + mark.length; ;) {
      let to = from;
      while (to < last && text.charCodeAt(to) !== LINE_FEED) to++;
      const stop = to < last && text.charCodeAt(to - 1) === RETURN ? to - 1 : to;
      this.lines.tokens[this.tokenCount++] = hashText(text, from, stop, seed);
      if (to >= last) return end;
      this.endLine();
      [from, this.indent] = [to + 1, CONTINUED];
    }
  }

  private readBackslash(at: number): number {
    const next = this.text[at + 1];
    if (next === "\n" || next === "\r") {
      const end = this.skip(at, this.endOfLine(at) + 1);
      this.indent = CONTINUED;
      return end;
    }
    // What it escapes opens nothing.
    this.lines.tokens[this.tokenCount++] = hashText(this.text, at, at + 2, SEED);
    return at + 2;
  }
}

let room: CodeLines | undefined;

/** Reads a file without parsing it, which would cost too much for every earlier version. */
export function lex(text: string, syntax: Syntax): CodeLines {
  if (!room || room.tokens.length <= text.length) {
    const array = (): Int32Array => new Int32Array(2 * text.length + 1);
    room = { numbers: array(), indents: array(), hashes: array(), ends: array(), tokens: array() };
  }
  if (!kindTables.has(syntax)) kindTables.set(syntax, kindsOf(syntax));
  return new Lexer(text, syntax, room).read(kindTables.get(syntax)!);
}
