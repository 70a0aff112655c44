import { signToken } from "./code-lines.js";
import type { Middle } from "./link-blocks.js";
import type { Side, Sides } from "./side.js";

type Heading = { readonly line: number; readonly file: number };

const AFTER_NAME = new Set(Array.from("(=", signToken));

/** Of the words of the longer of two definitions. */
const LEAST_SHARED = 0.7;
const LEAST_WORDS = 5;

/** The definitions whose headings have no mate, by the words up to their name. Null stands for two of one name. */
function looseHeadings(
  side: Side,
  ranges: readonly (readonly [number, number])[],
): Map<number, Heading | null> {
  const headings = new Map<number, Heading | null>();
  ranges.forEach(([start, end], file) => {
    for (let line = start; line < end; line++) {
      if (side.mates[line]! >= 0 || side.settled[line] || !side.mayDefine(line)) continue;
      const tokens = side.tokens.subarray(side.ends[line - 1], side.ends[line]);
      const name =
        tokens[tokens.findIndex((token, i) => AFTER_NAME.has(token) && (tokens[i - 1]! & 1) === 1) - 1];
      if (name !== undefined) headings.set(name, headings.has(name) ? null : { line, file });
    }
  });
  return headings;
}

const wordsUnder = (side: Side, line: number): Set<number> =>
  new Set(
    side.tokens.subarray(side.ends[line - 1], side.ends[side.endOf(line) - 1]).filter((token) => token & 1),
  );

/**
 * Finds the definitions that went to another file and were formatted on the way, so that no line is as it was. They
 * have one name, and most of their words in common.
 */
export function findByName(
  { before, after }: Sides,
  middles: readonly Middle[],
): (Middle & { readonly file: number })[] {
  if (middles.length < 2) return [];
  const earlier = looseHeadings(
    before,
    middles.map(({ old }) => old),
  );
  if (earlier.size === 0) return [];
  return [
    ...looseHeadings(
      after,
      middles.map(({ now }) => now),
    ),
  ].flatMap(([name, now]) => {
    const old = earlier.get(name);
    if (!old || !now || old.file === now.file) return [];
    const [oldWords, newWords] = [wordsUnder(before, old.line), wordsUnder(after, now.line)];
    const shared = [...oldWords].filter((word) => newWords.has(word)).length;
    if (shared < LEAST_WORDS || shared < LEAST_SHARED * Math.max(oldWords.size, newWords.size)) return [];
    return [
      { old: [old.line, before.endOf(old.line)], now: [now.line, after.endOf(now.line)], file: now.file },
    ];
  });
}
