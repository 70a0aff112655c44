import { count } from "../base/text.js";
import { dateOf } from "../repository/commit.js";
import type { TouchedUnit } from "./changed-units.js";
import type { ChangedUnit } from "./results.js";
import type { Untested } from "./untested.js";

const NOTABLE_NESTING = 4;

const fixesOf = ({ before }: TouchedUnit): NonNullable<TouchedUnit["before"]>["edits"] =>
  before?.edits.filter(({ isFix }) => isFix) ?? [];

function scoreOf(unit: TouchedUnit): number {
  return Math.log1p(unit.written);
}

function describeEdit({ before, after, added, deleted }: TouchedUnit): string[] {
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
  const scored = units.map((unit) => ({ unit, score: scoreOf(unit) }));
  return scored
    .sort((a, b) => b.score - a.score)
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
        fixes: fixes.map(({ hash, time, subject }) => ({ hash, date: dateOf(time), subject })),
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
