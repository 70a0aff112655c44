import type { Language, Stretch } from "./language.js";
import { bodiesOf, intoChunks, linesOfCode, surplusOf, type Line } from "./outline.js";

export type Probes = {
  /** Parses a text, and gives the length of each error. */
  readonly trial: (text: string) => readonly number[];
  /** Whether the parse of the whole file read just this stretch as one thing, with no error in it. */
  readonly wasRead: (stretch: Stretch) => boolean;
};

/** The text around some lines, without which they would not parse, and the errors that it has on its own. */
type Setting = {
  readonly head: string;
  readonly tail: string;
  readonly errors: number;
  readonly depth: number;
};

/** The trials of one file read at most this many times its length, and go at most this deep. */
const MAX_READINGS = 20;
const MAX_DEPTH = 30;

function isBalanced(lines: readonly Line[]): boolean {
  const code = lines.map((line) => line.code).join("");
  return ["{}", "()", "[]"].every(([opener, closer]) => surplusOf(opener!, closer!, code) === 0);
}

/**
 * Finds the smallest statements that a grammar cannot read, so that they can be blanked before their errors spread.
 * Each definition in doubt is parsed alone. In one that fails, so is each member or statement, in its frame, and so on.
 */
export function findUnreadable(
  text: string,
  { syntax, preamble = "" }: Language,
  { trial, wasRead }: Probes,
): Stretch[] {
  const unreadable: Stretch[] = [];
  let allowance = MAX_READINGS * text.length + 10_000;
  const codeOf = (lines: readonly Line[]): string =>
    lines.map(({ start, end, indent }) => `${" ".repeat(indent)}${text.slice(start, end)}\n`).join("");

  function errorsOf(code: string, { head, tail }: Setting): readonly number[] {
    allowance -= head.length + code.length + tail.length;
    return allowance < 0 ? [] : trial(head + code + tail);
  }

  function search(lines: readonly Line[], setting: Setting): void {
    for (const chunk of intoChunks(lines, text, syntax)) {
      if (wasRead([chunk[0]!.start, chunk.at(-1)!.end])) continue;
      const ofChunk = errorsOf(codeOf(chunk), setting);
      if (ofChunk.length <= setting.errors) continue;
      const bodies = setting.depth < MAX_DEPTH ? bodiesOf(chunk) : [];
      const inside = new Set(bodies.flat());
      const frame = chunk.filter((line) => !inside.has(line));
      const errors = bodies.length > 0 ? errorsOf(codeOf(frame), setting) : ofChunk;
      // A signature with a flaw that stays small is worth keeping, for the name in it.
      const isFlawed = errors.length > setting.errors;
      const isKept =
        !isFlawed ||
        (bodies.length > 0 && isBalanced(frame) && 2 * Math.max(...errors) < codeOf(frame).length);
      if (!isKept) for (const { start, end } of frame) unreadable.push([start, end]);
      for (const body of bodies) {
        const framed = {
          head: setting.head + codeOf(frame.filter(({ start }) => start < body[0]!.start)),
          tail: codeOf(frame.filter(({ start }) => start > body[0]!.start)) + setting.tail,
          errors: errors.length,
        };
        search(body, { ...(isKept ? framed : setting), depth: setting.depth + 1 });
      }
    }
  }

  search(linesOfCode(text, syntax), { head: preamble, tail: "", errors: 0, depth: 0 });
  return unreadable;
}
