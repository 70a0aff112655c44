import { count } from "../base/text.js";
import { fixCommitOf } from "../ranking/fix-commit.js";
import { nameOf } from "../repository/compare-units.js";
import type { TouchedUnit } from "./changed-units.js";
import type { ChangedUnit } from "./results.js";
import type { Untested } from "./untested.js";

const NOTABLE_NESTING = 4;

const fixesOf = ({ before }: TouchedUnit): NonNullable<TouchedUnit["before"]>["edits"] =>
  before?.edits.filter(({ isFix }) => isFix) ?? [];

/** Changed lines that tests ran count for this much of those that they did not. It is a rule, and was not fitted. */
const TESTED_WEIGHT = 0.5;

/**
 * The odds that a later fix of the change falls in this unit, up to a factor. The powers are those of a logistic
 * regression on pairs of units of one commit: docs/review.md has the data. No fix can fall in a deleted unit.
 */
function scoreOf(
  { before, after, added, deleted, written }: TouchedUnit,
  untested: Untested | undefined,
): number {
  if (!after) return 0;
  const size = (1 + added.length + deleted.length) ** 0.6 * (1 + written) ** 0.35;
  const ran = untested ? 1 - untested.lines.length / untested.executable : 0;
  return size * (1 + after.complexity) ** 0.15 * (before ? 1 : 2 / 3) * (1 - (1 - TESTED_WEIGHT) * ran);
}

function describeEdit({ before, after, added, deleted, movedFrom }: TouchedUnit): string[] {
  if (!after) return [`deleted, with its ${count(before!.lines, "line")}`];
  const deep = after.nesting >= NOTABLE_NESTING && after.nesting > (before?.nesting ?? 0);
  const nested = deep ? [`${before ? "now " : ""}nested ${after.nesting} deep`] : [];
  if (!before) {
    const branches = after.complexity > 1 ? ` with ${count(after.complexity - 1, "branch", "branches")}` : "";
    return [`new, ${count(after.lines, "line")}${branches}`, ...nested];
  }
  const shift = (amount: number, one: string, many?: string): string[] =>
    amount === 0 ? [] : [`${amount > 0 ? "gains" : "loses"} ${count(Math.abs(amount), one, many)}`];
  const rewritten = Math.min(added.length, deleted.length);
  const lines = [
    ...(rewritten > 0 ? [`${count(rewritten, "line")} rewritten`] : []),
    ...(added.length > rewritten ? [`${count(added.length - rewritten, "line")} added`] : []),
    ...(deleted.length > rewritten ? [`${count(deleted.length - rewritten, "line")} deleted`] : []),
  ];
  return [
    ...(movedFrom === null ? [] : [`moved from ${movedFrom}`]),
    ...(nameOf(before) === nameOf(after) ? [] : [`renamed from ${before.name}`]),
    lines.join(", ") || "its code changed",
    ...shift(after.complexity - before.complexity, "branch", "branches"),
    ...shift(after.parameters - before.parameters, "parameter"),
    ...nested,
  ];
}

/** The changed units, riskiest first. */
export function rankUnits(
  units: readonly TouchedUnit[],
  untested: ReadonlyMap<TouchedUnit, Untested>,
): ChangedUnit[] {
  const scored = units.map((unit) => ({ unit, score: scoreOf(unit, untested.get(unit)) }));
  return scored
    .sort(
      (a, b) =>
        b.score - a.score ||
        fixesOf(b.unit).length - fixesOf(a.unit).length ||
        b.unit.deleted.length - a.unit.deleted.length,
    )
    .map(({ unit, score }, place) => {
      const { path, before, after, line, added, deleted } = unit;
      const { name, startLine, endLine } = (after ?? before)!;
      const fixes = fixesOf(unit);
      return {
        path,
        name,
        change: before ? (after ? "changed" : "deleted") : "added",
        line,
        startLine,
        endLine,
        linesAdded: added.length,
        linesDeleted: deleted.length,
        complexityBefore: before?.complexity ?? null,
        complexity: after?.complexity ?? null,
        fixes: fixes.map(fixCommitOf),
        rank: place + 1,
        score,
        reasons: [
          ...describeEdit(unit),
          ...(fixes.length > 0 ? [`${count(fixes.length, "fix", "fixes")} in two years`] : []),
          ...(untested.get(unit)?.lines.length ? ["untested"] : []),
        ],
      };
    });
}
