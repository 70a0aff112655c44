import { blank } from "./language.js";
import type { Syntax } from "./syntax.js";

/** A line of code. One that ends inside a string or with a backslash takes in the next. */
export type Line = {
  readonly start: number;
  readonly end: number;
  readonly indent: number;
  /** Without comments and the insides of strings. */
  readonly code: string;
};

const escaped = (mark: string): string => mark.replace(/[^\w"']/g, "\\$&");

export function withoutCommentsAndStrings(text: string, syntax: Syntax): string {
  const comments = syntax.lineComments.map((mark) => `${escaped(mark)}.*`);
  if (syntax.blockComments) comments.push(String.raw`\/\*[^]*?(?:\*\/|$(?![^]))`);
  const strings = [
    ...syntax.longQuotes.map(escaped).map((mark) => String.raw`${mark}(?:\\[^]|[^\\])*?${mark}`),
    ...syntax.quotes.map(escaped).map((mark) => String.raw`${mark}(?:\\.|[^\\\n]){0,500}?${mark}`),
  ];
  const pattern = new RegExp(`(${comments.join("|")})|${strings.join("|")}`, "g");
  return text.replace(pattern, (found, comment) => (comment ? blank(found) : '"'.repeat(found.length)));
}

/** Labels and directives are indented by rules of their own. */
const OUT_OF_LINE = /^(#\s*[a-z]|(?!default)\w+( \w+)?:$)/;

export function linesOfCode(text: string, syntax: Syntax): Line[] {
  const lines: Line[] = [];
  const masked = withoutCommentsAndStrings(text, syntax);
  for (const { 0: line, index } of masked.matchAll(/(?:\\\r?\n|[^\n])+/g)) {
    const code = line.trim();
    if (code === "" || (!syntax.offside && OUT_OF_LINE.test(code) && !code.startsWith("case "))) continue;
    const indent = line.search(/\S/);
    lines.push({ start: index + indent, end: index + indent + code.length, indent, code });
  }
  return lines;
}

const CONTINUES =
  /^([)\]}>{.:|&?=]|(else|elif|elsif|catch|except|finally|rescue|ensure|case|default|when|where|end)\b)/;
const ENDS = /([;{}]|\bend)$/;

/** How many more brackets of one kind some code opens than it closes. */
export const surplusOf = (opener: string, closer: string, code: string): number =>
  code.split(opener).length - code.split(closer).length;

/** Splits lines into statements and definitions by their layout alone, so that no syntax error can mislead it. */
export function intoChunks(lines: readonly Line[], text: string, { offside }: Syntax): Line[][] {
  const chunks: Line[][] = [];
  let [openBraces, margin] = [0, 0];
  const startsChunk = (line: Line, first: Line, before: Line): boolean => {
    // Some styles indent a definition's first line by one space.
    const isAfterDefinition =
      !offside &&
      /^\};?$/.test(before.code) &&
      (openBraces === 0 || (text[line.start - 1] === " " && line.indent === 1));
    if (line.indent > margin + Number(isAfterDefinition)) return false;
    // The end of a namespace whose members are not indented.
    if (CONTINUES.test(line.code))
      return line.code.startsWith("}") && before.indent <= line.indent && openBraces <= 0;
    if (offside) return !before.code.startsWith("@");
    const isAfterBody = before !== first && before.indent > line.indent && !/[>)\],]$/.test(before.code);
    return ENDS.test(before.code) || isAfterBody || /\n\s*\n/.test(text.slice(before.end, line.start));
  };
  for (const line of lines) {
    const chunk = chunks.at(-1);
    if (chunk && !startsChunk(line, chunk[0]!, chunk.at(-1)!)) chunk.push(line);
    else {
      chunks.push([line]);
      [openBraces, margin] = [0, line.indent];
    }
    if (!offside && openBraces === 0) margin = Math.min(margin, line.indent);
    openBraces += surplusOf("{", "}", line.code);
  }
  return chunks;
}

/** The runs of a chunk's lines that are indented under a line that opens a block. */
export function bodiesOf(chunk: readonly Line[]): Line[][] {
  const opens = chunk.at(-1)!.code === "end" ? /[^,(]$/ : /[{:]$/;
  // Some styles indent a closing brace as far as the block that it closes.
  const closesItself =
    /^\};?$/.test(chunk.at(-1)!.code) && surplusOf("{", "}", chunk.map(({ code }) => code).join("")) === 0;
  const margin = Math.min(chunk[0]!.indent, chunk.find(({ code }) => code === "{")?.indent ?? Infinity);
  const bodies: Line[][] = [];
  let body: Line[] | undefined;
  for (const [i, line] of chunk.entries()) {
    if (line.indent <= margin || (line === chunk.at(-1) && closesItself)) body = undefined;
    else if (body) body.push(line);
    else if (i > 0 && opens.test(chunk[i - 1]!.code)) bodies.push((body = [line]));
  }
  return bodies;
}
