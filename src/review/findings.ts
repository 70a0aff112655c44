// The facts about a change that a reviewer can act on. docs/review.md says how often each fires.
import { groupBy } from "../base/group.js";
import { count, groupDigits, listNames } from "../base/text.js";
import type { RewrittenFix } from "../ranking/change-risk.js";
import { dateOf } from "../repository/commit.js";
import type { Closeness, Companion } from "../repository/companions.js";
import { pathOf } from "../repository/history/list-changes.js";
import type { Code } from "../repository/measure-files.js";
import { lineAfter } from "../repository/change/unit-lines.js";
import type { TouchedUnit } from "./changed-units.js";
import type { ReadFile } from "./read-change.js";
import type { Finding } from "./results.js";
import type { Untested } from "./untested.js";

export const NEARLY_ALWAYS: Closeness = { together: 5, share: 0.9 };

/** A function is among the most complex if it reaches both this complexity and this share at the top. */
const MOST_COMPLEX = { complexity: 15, share: 0.02 };

/** One for each fix, at the first place where its lines are rewritten. */
export function rewriteFindings(rewrites: readonly RewrittenFix[], files: readonly ReadFile[]): Finding[] {
  return groupBy(rewrites, ({ fix }) => fix.hash).map(([first]) => {
    const { file, oldLine, line, fix } = first!;
    const { after, hunks } = files[file]!;
    const isAdded = (at: number | undefined): at is number =>
      hunks.some(([, , start, lines]) => start <= at! && at! < start + lines);
    return {
      kind: "rewrites-fix",
      path: pathOf(files[file]!),
      line: after ? ([line, lineAfter(hunks, oldLine)].find(isAdded) ?? Math.max(line, 1)) : oldLine,
      text: `This changes lines that fix ${fix.hash.slice(0, 10)} wrote on ${dateOf(fix.time)}: "${fix.written}". Check that it still holds.`,
    };
  });
}

export function companionFindings(
  companions: readonly Companion[],
  placeOf: (path: string) => NonNullable<Finding["beside"]>,
): Finding[] {
  return companions.map(({ path, of, commits, together }) => ({
    kind: "missing-companion",
    path,
    line: null,
    text: `${path} did not change, though it did in ${together === commits ? "all" : `${together} of the`} ${commits} recent commits to ${of}.`,
    beside: placeOf(of),
  }));
}

/** "3, 7–9 and 12". */
function listLines(lines: readonly number[]): string {
  const starts = lines.filter((line, i) => lines[i - 1] !== line - 1);
  const ends = lines.filter((line, i) => lines[i + 1] !== line + 1);
  return listNames(
    starts.map((start, i) => (start === ends[i] ? `${start}` : `${start}–${ends[i]}`)),
    5,
  );
}

export function untestedFindings(untested: ReadonlyMap<TouchedUnit, Untested>): Finding[] {
  return [...untested].flatMap(([{ path, after }, { lines, unloaded }]): Finding[] => {
    if (lines.length === 0) return [];
    const where = unloaded ? ": the coverage leaves its file out" : ` (${listLines(lines)})`;
    const text = `No test ran ${count(lines.length, "changed line")} of ${after!.name}${where}.`;
    return [{ kind: "untested", path, line: lines[0]!, text }];
  });
}

export function grewFindings(units: readonly TouchedUnit[], { files }: Code): Finding[] {
  const complexities = files.flatMap((file) => file.units.map(({ complexity }) => complexity));
  return units.flatMap(({ path, line, before, after }): Finding[] => {
    if (
      !before ||
      !after ||
      after.complexity <= before.complexity ||
      after.complexity < MOST_COMPLEX.complexity
    )
      return [];
    const above = complexities.filter((complexity) => complexity > after.complexity).length;
    if (above > MOST_COMPLEX.share * complexities.length) return [];
    const others =
      above === 0
        ? "No function here is"
        : `Only ${groupDigits(above)} of ${count(complexities.length, "function")} ${above === 1 ? "is" : "are"}`;
    const text = `${after.name} grew from complexity ${before.complexity} to ${after.complexity}. ${others} more complex.`;
    return [{ kind: "grew", path, line, text }];
  });
}
