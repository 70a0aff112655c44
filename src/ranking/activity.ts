import { groupBy } from "../base/group.js";
import { decayed } from "../mining/features.js";
import type { Edit } from "../mining/tracked.js";
import { dateOf, YEAR } from "../repository/commit.js";

/** `quarter` is written as 2024-Q3. */
export type Period = { readonly quarter: string; readonly edits: number; readonly fixes: number };

/** `latest` is the date of their last edit. */
export type Author = { readonly name: string; readonly edits: number; readonly latest: string };

const MOST_AUTHORS = 3;

const BOT = /\[bot\]$|^(dependabot|renovate|github-actions)\b/i;

function quarterOf(time: number): number {
  const date = new Date(time * 1000);
  return 4 * date.getUTCFullYear() + Math.floor(date.getUTCMonth() / 3);
}

/** The edits of each calendar quarter of the two years up to `now`, oldest first. @internal */
export function editsOverTime(edits: readonly Edit[], now: number): Period[] {
  const first = quarterOf(Math.min(now - 2 * YEAR, edits.at(-1)?.time ?? now));
  return Array.from({ length: quarterOf(now) - first + 1 }, (_, i) => {
    const own = edits.filter(({ time }) => quarterOf(time) === first + i);
    const quarter = `${Math.floor((first + i) / 4)}-Q${((first + i) % 4) + 1}`;
    return { quarter, edits: own.length, fixes: own.filter(({ isFix }) => isFix).length };
  });
}

/** Whom to ask: those who edited it most, and most lately. This never enters a score. @internal */
export function knowersOf(edits: readonly Edit[]): Author[] {
  return groupBy(
    edits.filter(({ author }) => !BOT.test(author)),
    ({ author }) => author,
  )
    .sort((a, b) => decayed(b) - decayed(a))
    .slice(0, MOST_AUTHORS)
    .map((own) => ({ name: own[0]!.author, edits: own.length, latest: dateOf(own[0]!.time) }));
}
