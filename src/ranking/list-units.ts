import { groupBy } from "../base/group.js";
import { count } from "../base/text.js";
import { descendingOrder } from "../math/sort-order.js";
import { sum } from "../math/vector.js";
import type { Ordering } from "../methods/order.js";
import type { Tested } from "../mining/coverage/tested.js";
import type { Edit, TrackedFunction } from "../mining/tracked.js";
import { dateOf, YEAR } from "../repository/commit.js";
import type { RankedUnit } from "./results.js";

export type Selection = {
  readonly unit: "function" | "file";
  /** Which functions to list, each with its rank among all. All, unless given. */
  readonly kept?: readonly boolean[];
  readonly tested?: readonly Tested[];
};

/** Below these, a function is not worth a remark. */
const NOTABLE = { complexity: 10, nesting: 4, fileEdits: 10 };

/** Getting to know a file costs about as much as reading this many lines. */
const FILE_OVERHEAD = 100;

/** Keeps fully tested code in its order of risk, at the end of the list. */
const LEAST_UNTESTED = 1e-3;

const thisYear = (edits: readonly Edit[]): Edit[] => edits.filter(({ age }) => age <= YEAR);

function describeEdits(edits: readonly Edit[], when: string): string[] {
  const fixes = edits.filter(({ isFix }) => isFix).length;
  const ofFixes = fixes > 0 ? ` and ${count(fixes, "fix", "fixes")}` : "";
  return edits.length > 0 ? [`${count(edits.length, "edit")}${ofFixes} ${when}`] : [];
}

function describeHistory(edits: readonly Edit[]): string[] {
  const recent = thisYear(edits);
  const earlier = edits.filter(({ age }) => age > YEAR);
  const tellEarlier = recent.length === 0 || earlier.some(({ isFix }) => isFix);
  return [
    ...describeEdits(recent, "this year"),
    ...(tellEarlier ? describeEdits(earlier, "the year before") : []),
  ];
}

function describeFunction({ lines, complexity, nesting, edits, file }: TrackedFunction): string[] {
  const history = describeHistory(edits);
  const fileEdits = thisYear(file.edits).length;
  return [
    count(lines, "line"),
    ...history,
    ...(history.length === 0 && fileEdits >= NOTABLE.fileEdits
      ? [`its file had ${fileEdits} edits this year`]
      : []),
    ...(complexity >= NOTABLE.complexity ? [`complexity ${complexity}`] : []),
    ...(nesting >= NOTABLE.nesting ? [`nested ${nesting} deep`] : []),
  ];
}

function describeCoverage({ lines, ran, absence }: Omit<Tested, "untested">): string {
  if (lines === 0) return absence!;
  return ran === 0 ? "untested" : `${Math.floor((100 * ran) / lines)}% tested`;
}

function groupFunctions(functions: readonly TrackedFunction[], { unit }: Selection): number[][] {
  const all = [...functions.keys()];
  return unit === "file" ? groupBy(all, (i) => functions[i]!.file) : all.map((i) => [i]);
}

/** The functions or their files, riskiest first. Coverage scales each function's risk by its untested share. */
export function listUnits(
  functions: readonly TrackedFunction[],
  risks: Ordering,
  selection: Selection,
): RankedUnit[] {
  const { unit, kept, tested } = selection;
  const untested = (i: number): number => Math.max(tested?.[i]!.untested ?? 1, LEAST_UNTESTED);
  const groups = groupFunctions(functions, selection);
  const total = (group: readonly number[], of: (i: number) => number): number => sum(group.map(of));
  const lines = groups.map((group) => total(group, (i) => functions[i]!.lines));
  const scores = groups.map((group, g) =>
    risks.priority(
      total(group, (i) => risks.values[i]! * untested(i)),
      lines[g]! + (unit === "file" ? FILE_OVERHEAD : 0),
    ),
  );

  return [...descendingOrder(scores)].flatMap((g, place) => {
    const group = groups[g]!;
    if (kept && !group.some((i) => kept[i])) return [];
    const first = functions[group[0]!]!;
    const { edits } = unit === "file" ? first.file : first;
    const reasons =
      unit === "file"
        ? [`${count(lines[g]!, "line")} in ${count(group.length, "function")}`, ...describeHistory(edits)]
        : describeFunction(first);
    const covered = tested && {
      lines: total(group, (i) => tested[i]!.lines),
      ran: total(group, (i) => tested[i]!.ran),
      absence: tested[group[0]!]!.absence,
    };
    return {
      path: first.file.path,
      name: unit === "file" ? first.file.path : first.name,
      startLine: first.startLine,
      endLine: functions[group.at(-1)!]!.endLine,
      lines: lines[g]!,
      rank: place + 1,
      score: scores[g]!,
      reasons: covered ? [...reasons, describeCoverage(covered)] : reasons,
      complexity: total(group, (i) => functions[i]!.complexity),
      edits: thisYear(edits).length,
      fixes: edits
        .filter(({ isFix }) => isFix)
        .map(({ hash, time, subject }) => ({ hash, date: dateOf(time), subject })),
      ...(covered && { coverage: covered.lines > 0 ? covered.ran / covered.lines : null }),
    };
  });
}
