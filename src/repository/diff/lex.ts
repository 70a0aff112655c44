import type { Syntax } from "../code/syntax.js";
import { CONTINUED, finish, hashText, mix, SEED, signToken, wordToken, type Lexed } from "./code-lines.js";
import { LineWriter } from "./line-writer.js";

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
  readonly lines: LineWriter;
  private brackets = 0;
  /** Once a mark was not closed, no later one of its kind is. */
  private readonly unclosed = new Set<string>();
  /** How far a search for a closing mark went in vain. What is read before there depends on that text too. */
  private searched = 0;

  constructor(text: string, syntax: Syntax, earlier: Lexed | undefined) {
    this.text = text;
    this.syntax = syntax;
    this.lines = new LineWriter(text, earlier);
  }

  read(kinds: Uint8Array): void {
    const { text, lines } = this;
    for (let at = this.startLine(0); at < text.length;) {
      let code = text.charCodeAt(at);
      const kind = code < 128 ? kinds[code] : WORD;
      if (kind === WORD) {
        let hash = SEED;
        do {
          hash = mix(hash, code);
          code = ++at < text.length ? text.charCodeAt(at) : 0;
        } while (code >= 128 || kinds[code] === WORD);
        lines.add(finish(hash));
      } else if (kind === SPACE) at++;
      else if (kind === SIGN) {
        lines.add(2 * code);
        at++;
      } else if (kind === NEWLINE) at = this.startLine(this.endLine(at));
      else at = this.readSpecial(at);
    }
  }

  private endLine(at: number): number {
    if (this.brackets === 0 && this.searched <= at) return this.lines.endLine(at + 1);
    this.lines.breakLine();
    return at + 1;
  }

  private startLine(start: number): number {
    let at = start;
    let indent = 0;
    for (; at < this.text.length; at++) {
      const code = this.text.charCodeAt(at);
      if (code === BLANK) indent++;
      else if (code === TAB) indent += 8 - (indent % 8);
      else break;
    }
    this.lines.indent = this.brackets > 0 ? CONTINUED : indent;
    return at;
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
    if (character === "/" && BEFORE_REGEX.has(this.lines.lastToken)) {
      const endOfRegex = endOfMatch(REGEX, text, at);
      if (endOfRegex >= 0) return this.readString(at, endOfRegex, "");
    }
    if (character === "\\") return this.readBackslash(at);
    if ("([{".includes(character)) this.brackets++;
    else if (")]}".includes(character) && this.brackets > 0) this.brackets--;
    this.lines.add(signToken(character));
    return at + 1;
  }

  private endOfComment(at: number): number {
    const { text, syntax } = this;
    // A mark that clings to what is before it, as in http://, may lie in text that is not known as a string.
    const clings = at > 0 && (text[at] === "/" ? ":\\" : "\\$").includes(text[at - 1]!);
    if (
      !clings &&
      syntax.lineComments.some((mark) => text.startsWith(mark, at)) &&
      !text.startsWith("#[", at)
    )
      return this.endOfLine(at);
    if (!syntax.blockComments || !text.startsWith("/*", at) || this.unclosed.has("/*")) return -1;
    const end = text.indexOf("*/", at + 2);
    if (end < 0) return this.giveUp("/*");
    // Likewise a glob such as src/*, which would swallow the lines that follow.
    const mayRunOn = at === 0 || text.charCodeAt(at - 1) <= BLANK || "{;(".includes(text[at - 1]!);
    return mayRunOn || !text.slice(at, end).includes("\n") ? end + 2 : -1;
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
      if (code === LINE_FEED && !isLong) {
        this.searched = Math.max(this.searched, at);
        return -1;
      }
      if (code === BACKSLASH) at += text.charCodeAt(at + 1) === RETURN ? 2 : 1;
    }
    return this.giveUp(mark);
  }

  private giveUp(mark: string): number {
    this.unclosed.add(mark);
    this.searched = this.text.length;
    return -1;
  }

  private skip(start: number, end: number): number {
    const skipped = this.text.slice(start, end);
    for (let at = skipped.indexOf("\n"); at >= 0; at = skipped.indexOf("\n", at + 1)) this.lines.breakLine();
    return end;
  }

  /** Each line of a string is one token, spaces and all. */
  private readString(start: number, end: number, mark: string): number {
    const { text, syntax } = this;
    const startsStatement = this.lines.lineIsEmpty && this.lines.indent !== CONTINUED;
    if (syntax.offside && startsStatement && endOfMatch(REST_IS_EMPTY, text, end) >= 0)
      return this.skip(start, end);
    const seed = syntax.looseStyle && mark === "'" ? signToken('"') : signToken(mark || " ");
    const last = end - mark.length;
    for (let from = start + mark.length; ;) {
      let to = from;
      while (to < last && text.charCodeAt(to) !== LINE_FEED) to++;
      const stop = to < last && text.charCodeAt(to - 1) === RETURN ? to - 1 : to;
      this.lines.add(hashText(text, from, stop, seed));
      if (to >= last) return end;
      this.lines.breakLine();
      from = to + 1;
      this.lines.indent = CONTINUED;
    }
  }

  private readBackslash(at: number): number {
    const next = this.text[at + 1];
    if (next === "\n" || next === "\r") {
      const end = this.skip(at, this.endOfLine(at) + 1);
      this.lines.indent = CONTINUED;
      return end;
    }
    // What it escapes opens nothing.
    this.lines.add(hashText(this.text, at, at + 2, SEED));
    return at + 2;
  }
}

/**
 * Reads a file without parsing it, which would cost too much for every earlier version. Another version of the file
 * makes that quicker, and never changes the result.
 */
export function lex(text: string, syntax: Syntax, earlier?: Lexed): Lexed {
  if (!kindTables.has(syntax)) kindTables.set(syntax, kindsOf(syntax));
  const lexer = new Lexer(text, syntax, earlier);
  lexer.read(kindTables.get(syntax)!);
  return lexer.lines.close();
}
