// GitHub finds mentions and references after it has read the Markdown, so a backslash or an entity does not stop
// them. A code span does, on GitLab too. So only words of a few harmless shapes are left outside one.
import { printable, spellOut } from "../../base/printable.js";

const WORD = /[\p{L}\p{M}\p{N}]*|[\p{L}\p{M}]+(?:['’-][\p{L}\p{M}]+)+/u;
const NUMBER = /[+-]?\d+(?:[.,–-]\d+)*%?/;
const HARMLESS = new RegExp(`^(?:${WORD.source}|${NUMBER.source}|[·–×±→…])$`, "u");

/** A word, between the punctuation that a sentence puts around it. */
const PUNCTUATED = /^(["(]*)(.*?)([")]*[.,;:]?[")]*)$/s;

const LONGEST_TEXT = 600;

function oneLine(text: string): string {
  const start = text.slice(0, LONGEST_TEXT).replace(/[\ud800-\udbff]$/, "");
  return printable(start.length < text.length ? `${start} …` : text).trim();
}

function span(text: string): string {
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const [fence, gap] = ["`".repeat(longestRun + 1), longestRun > 0 ? " " : ""];
  return text && `${fence}${gap}${text}${gap}${fence}`;
}

function plainWord(word: string): string {
  if (/^[<=>]$/.test(word)) return `\\${word}`;
  const [, before, core, after] = PUNCTUATED.exec(word)!;
  if (HARMLESS.test(core!)) return word;
  // Brackets that belong to a name, as in `pay(total)`, stay with it.
  const closing = core!.includes("(") && after!.startsWith(")") ? 1 : 0;
  return `${before}${span(core + after!.slice(0, closing))}${after!.slice(closing)}`;
}

/** Text that shows as it was written, and mentions, links and formats nothing. */
export const plain = (text: string): string =>
  oneLine(text)
    .replace(/[^ ]+/g, plainWord)
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");

/** A name, as code. */
export const code = (text: string): string => span(oneLine(text));

/** Readers differ on whether a backslash before an escaped bar undoes the escape, so it is spelled out. */
export const inTable = (markdown: string): string =>
  markdown.replace(/\\(?=\|)/g, spellOut).replaceAll("|", "\\|");
