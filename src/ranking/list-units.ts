import { descendingOrder } from "../math/sort-order.js";
import { sum } from "../math/vector.js";
import { flagWithin, type Ordering } from "../methods/order.js";
import type { Tested } from "../mining/coverage/tested.js";
import type { TrackedFunction } from "../mining/tracked.js";
import { fixCommitOf } from "./fix-commit.js";
import { groupFunctions, type Group, type UnitKind } from "./groups.js";
import { describeCoverage, inLastYear, type Reasoner } from "./reasons.js";
import type { RankedUnit } from "./results.js";

/** A snapshot's functions, and all that goes into their order. */
export type Ranked = {
  readonly functions: readonly TrackedFunction[];
  readonly risks: Float64Array;
  readonly priority: Ordering["priority"];
  /** A share of the lines. What fits in it is flagged. */
  readonly budget: number | undefined;
  readonly reasoner: Reasoner;
  readonly tested?: readonly Tested[] | undefined;
};

export type Selection = {
  /** A changed line of each function, or 0. */
  readonly changedLines?: readonly number[] | undefined;
  readonly unit: UnitKind;
  /** Which to list, each with its rank among all. All, unless given. */
  readonly keeps?: ((group: Group) => boolean) | undefined;
  readonly most?: number;
  /** Rows after so many will only be counted, so they get no reasons and no fixes. */
  readonly shown?: number | undefined;
};

/** Getting to know a file or a folder costs about as much as reading this many lines. */
const OVERHEAD: Readonly<Record<UnitKind, number>> = { function: 0, file: 100, folder: 100 };

/** Keeps fully tested code in its order of risk, at the end of the list. */
const LEAST_UNTESTED = 1e-3;

/** The functions, files or folders, riskiest first. Coverage scales each function's risk by its untested share. */
export function listUnits(
  { functions, risks, priority, budget, reasoner, tested }: Ranked,
  selection: Selection,
): RankedUnit[] {
  const { unit, keeps, most, changedLines, shown = Infinity } = selection;
  const riskOf = (i: number): number => risks[i]! * Math.max(tested?.[i]!.untested ?? 1, LEAST_UNTESTED);
  const groups = groupFunctions(functions, unit);
  const ownScore = (i: number): number => priority(riskOf(i), functions[i]!.lines);
  // With no budget, a few risky functions count for more than many quiet ones.
  const scores = Float64Array.from(groups, ({ members, lines }) =>
    budget === undefined
      ? Math.sqrt(sum(members.map((i) => ownScore(i) ** 2)))
      : priority(sum(members.map(riskOf)), lines + OVERHEAD[unit]),
  );
  const flagged =
    budget &&
    flagWithin(
      budget,
      scores,
      Float64Array.from(groups, ({ lines }) => lines),
    );

  const listed = Array.from(descendingOrder(scores), (g, place) => ({ g, rank: place + 1 }))
    .filter(({ g }) => keeps?.(groups[g]!) ?? true)
    .slice(0, most);
  return listed.map(({ g, rank }, place) => {
    const group = groups[g]!;
    const { path, name, members, lines, edits } = group;
    const total = (of: (i: number) => number): number => sum(members.map(of));
    const leader = members.reduce((best, i) => (ownScore(i) > ownScore(best) ? i : best));
    const line = unit !== "folder" && members.map((i) => changedLines?.[i]).find(Boolean);
    const covered = tested && {
      lines: total((i) => tested[i]!.lines),
      ran: total((i) => tested[i]!.ran),
      absence: tested[leader]!.absence,
    };
    const reasons = (): string[] => [
      ...(covered ? [describeCoverage(covered)] : []),
      ...reasoner.reasonsOf(group, unit === "function" ? undefined : functions[leader]),
    ];
    return {
      path,
      name,
      startLine: unit === "folder" ? 1 : functions[members[0]!]!.startLine,
      endLine: unit === "folder" ? 1 : members.reduce((last, i) => Math.max(last, functions[i]!.endLine), 0),
      ...(line ? { line } : {}),
      lines,
      rank,
      score: scores[g]!,
      ...(flagged ? { flagged: flagged[g] === 1 } : {}),
      reasons: place < shown ? reasons() : [],
      complexity: total((i) => functions[i]!.complexity),
      edits: inLastYear(edits).length,
      fixes: place < shown ? edits.filter(({ isFix }) => isFix).map(fixCommitOf) : [],
      ...(covered && { coverage: covered.lines > 0 ? covered.ran / covered.lines : null }),
    };
  });
}
