import type { Project } from "../tables/project.js";
import { fromColumns } from "../math/matrix.js";
import { sum } from "../math/vector.js";
import { YEAR } from "../repository/commit.js";
import type { MeasuredFile } from "../repository/measure-files.js";
import { isPeripheral } from "./peripheral.js";
import type { Edit, Snapshot, TrackedFile, TrackedFunction } from "./tracked.js";

export type Formulas = Readonly<Record<string, (unit: TrackedFunction) => number>>;

/** Adds up what each edit is worth, halved for every year of its age. */
export function decayed(edits: readonly Edit[], worth: (edit: Edit) => number = () => 1): number {
  let total = 0;
  for (const edit of edits) total += worth(edit) * 0.5 ** (edit.age / YEAR);
  return total;
}

const ifFix = ({ isFix }: Edit): number => (isFix ? 1 : 0);

/** The padding keeps one edit of a one-liner from outweighing everything else. */
const per100Lines = (amount: number, lines: number, padding: number): number =>
  (100 * amount) / (lines + padding);

export const spareLines = ({ spans, lines }: TrackedFunction): number =>
  sum(spans.map(([first, last]) => last - first + 1)) - lines;

const CODE_FEATURES: Formulas = {
  lines: ({ lines }) => lines,
  comment_or_blank_lines: spareLines,
  complexity: ({ complexity }) => complexity,
  branch_density: ({ complexity, lines }) => per100Lines(complexity - 1, lines, 10),
  nesting: ({ nesting }) => nesting,
  parameters: ({ parameters }) => parameters,
  calls: ({ calls }) => calls,
  operators: ({ operators }) => operators,
  operands: ({ operands }) => operands,
  distinct_operators: ({ distinctOperators }) => distinctOperators,
  distinct_operands: ({ distinctOperands }) => distinctOperands,
  // Halstead: V = (N₁ + N₂) log₂(η₁ + η₂), and D = (η₁ / 2)(N₂ / η₂).
  volume: (unit) =>
    (unit.operators + unit.operands) * Math.log2(unit.distinctOperators + unit.distinctOperands || 1),
  difficulty: (unit) => ((unit.distinctOperators / 2) * unit.operands) / (unit.distinctOperands || 1),
  peripheral: ({ file }) => Number(file.peripheral),
};

const HISTORY_FEATURES: Formulas = {
  recent_edits: ({ edits }) => decayed(edits),
  recent_fixes: ({ edits }) => decayed(edits, ifFix),
  recent_edit_density: ({ edits, lines }) => per100Lines(decayed(edits), lines, 10),
  // A commit's weight is shared among the functions that it touched.
  recent_edit_focus: ({ edits, lines }) =>
    per100Lines(
      decayed(edits, ({ reach }) => 1 / reach),
      lines,
      10,
    ),
  file_recent_edits: ({ file }) => file.recentEdits,
  file_recent_edit_density: ({ file }) => per100Lines(file.recentEdits, file.lines, 100),
  file_recent_fix_density: ({ file }) => per100Lines(file.recentFixes, file.lines, 100),
};

/** What a file's functions share, worked out once. */
export function trackFile({ path, units }: MeasuredFile, edits: readonly Edit[]): TrackedFile {
  return {
    path,
    lines: sum(units.map(({ lines }) => lines)),
    complexity: sum(units.map(({ complexity }) => complexity)),
    edits,
    peripheral: isPeripheral(path),
    recentEdits: decayed(edits),
    recentFixes: decayed(edits, ifFix),
  };
}

/** A snapshot as a table. Features are rounded, so that a mined file holds exactly what a scan sees. */
export function toProject({ functions, hasHistory }: Snapshot, name: string, formulas?: Formulas): Project {
  const features = formulas ?? { ...CODE_FEATURES, ...(hasHistory && HISTORY_FEATURES) };
  const columns = Object.values(features).map((feature) =>
    functions.map(formulas ? feature : (unit) => Math.round(100 * feature(unit)) / 100),
  );
  return {
    name,
    path: null,
    metrics: Object.keys(features),
    x: fromColumns(columns),
    ids: functions.map((unit) => `${unit.file.path}:${unit.startLine} ${unit.name}`),
    labels: null,
    size: { name: "lines", values: Float64Array.from(functions, ({ lines }) => lines) },
    notes: [],
  };
}
