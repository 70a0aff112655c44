import { InputError } from "../../base/errors.js";
import { groupDigits } from "../../base/text.js";
import { mark, recordOf, type Records } from "./report.js";

/** After the file's name and a colon: line.column,line.column statements count */
const BLOCK = /^(\d+)\.\d+,(\d+)\.(\d+) (\d+) (\d+)$/;

/** One short entry can claim any number of lines. */
const MAX_LINES = 20_000_000;

export const isGoProfile = (text: string): boolean => /^\s*mode: (?:set|count|atomic)\b/.test(text);

/** Reads what `go test -coverprofile` writes. It counts blocks of statements, so each line takes its block's outcome. */
export function readGoProfile(text: string, path: string): Records {
  // With -coverpkg, every package's tests list every block again.
  const entries = new Set<string>();
  for (const [entry] of text.matchAll(/.+/g)) entries.add(entry.trim());

  const records: Records = new Map();
  let total = 0;
  for (const entry of entries) {
    const colon = entry.lastIndexOf(":");
    const [, start, end, endColumn, statements, hits] = BLOCK.exec(entry.slice(colon + 1)) ?? [];
    if (hits === undefined || statements === "0") continue;
    // The end is exclusive.
    const [first, last] = [Number(start), Number(end) - (endColumn === "1" ? 1 : 0)];
    total += Math.max(last - first + 1, 0);
    if (!(total <= MAX_LINES))
      throw new InputError(`${path} is over the limit of ${groupDigits(MAX_LINES)} lines of Go.`);
    const { lines } = recordOf(records, entry.slice(0, colon));
    for (let step = 0; step <= last - first; step++) mark(lines, first + step, Number(hits) > 0);
  }
  return records;
}
