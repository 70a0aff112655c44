import { InputError } from "../base/errors.js";
import { asLasting } from "../base/reuse.js";
import { count, listNames } from "../base/text.js";
import { zeros, type Matrix } from "../math/matrix.js";
import { median } from "../math/vector.js";
import { identityKind, isNamed, metricKey } from "./column-names.js";
import { datesOf } from "./dates.js";
import {
  cellError,
  cellText,
  isWord,
  NotATableError,
  quote,
  type Column,
  type Table,
} from "./formats/table.js";
import { FINDINGS } from "./known-exports.js";
import { hasFractions, labelsOf, readCounts } from "./labels.js";
import type { Project } from "./project.js";
import type { ReadOptions } from "./table-options.js";
import { assignRoles, FRACTIONS, isKept, type ColumnRole, type Role } from "./roles.js";

/** A project, with what became of each column of its file. */
export type Reading = {
  readonly project: Project;
  /** The table that it came from, where --project named it. */
  readonly file?: Pick<Project, "name" | "path">;
  /** With --labels: the columns that could name the rows, the id first. */
  readonly names?: readonly { readonly name: string; readonly cells: readonly string[] }[];
  readonly columns: readonly (Omit<ColumnRole, "column"> & {
    readonly name: string;
    readonly missing: number;
  })[];
};

const missingCells = ({ numbers, counts }: Column): number => numbers.length - counts.numbers - counts.words;

/** The column's numbers, with its median in the missing cells. */
function filledNumbers(table: Table, column: Column): Float64Array {
  const { name, numbers, counts } = column;
  if (counts.words > 0) {
    const row = numbers.findIndex((_, i) => isWord(column, i));
    const advice = "Mend or empty the cell, or leave the column out with --ignore.";
    throw cellError(table, name, row, `${quote(cellText(column, row))} is not a finite number. ${advice}`);
  }
  if (missingCells(column) === 0) return numbers;
  const middle = median(numbers.filter((value) => !Number.isNaN(value)));
  return numbers.map((value) => (Number.isNaN(value) ? middle : value));
}

function toMatrix(columns: readonly Float64Array[], rows: number): Matrix {
  const x = zeros(rows, columns.length);
  for (let i = 0, at = 0; i < rows; i++) {
    for (let j = 0; j < columns.length; j++) x.data[at++] = columns[j]![i]!;
  }
  return x;
}

function missingIndices(columns: readonly Column[]): Int32Array {
  const indices: number[] = [];
  columns.forEach((column, j) => {
    if (missingCells(column) === 0) return;
    column.numbers.forEach((value, row) => Number.isNaN(value) && indices.push(row * columns.length + j));
  });
  return Int32Array.from(indices).sort();
}

function readIds(column: Column | undefined, rows: number): string[] {
  const ids: string[] = [];
  for (let row = 0; row < rows; row++)
    ids.push((column && cellText(column, row).normalize()) || String(row + 1));
  return ids;
}

function namingColumns(roles: readonly ColumnRole[], options: ReadOptions): Reading["names"] {
  const asked = roles.filter(({ column }) => isNamed(column.name, options.id));
  const namesRows = ({ column, role }: ColumnRole): boolean =>
    role === "id" ||
    ((role === "identity" || role === "text") &&
      (column.counts.words > 0 || identityKind(column.name) === "name"));
  return (asked.length > 0 ? asked : roles.filter(namesRows))
    .sort((a, b) => Number(b.role === "id") - Number(a.role === "id"))
    .map(({ column }) => ({
      name: column.name,
      cells: Array.from(column.numbers, (_, row) => cellText(column, row)),
    }));
}

/** Notes on what a user might not expect. Columns that plainly name modules or releases get none. */
function roleNotes(roles: readonly ColumnRole[], options: ReadOptions, hasSize: boolean): string[] {
  const named = (keep: (role: ColumnRole) => boolean): string =>
    listNames(
      roles
        .filter(keep)
        .map(({ column }) => column.name || "a column with no name")
        .sort(),
    );
  const [label, size, texts, empty] = (["label", "size", "text", "empty"] as const).map((wanted) =>
    named(({ role }) => role === wanted),
  );
  const passedOver = roles.filter(({ reason }) => reason === FRACTIONS[1] || reason === FINDINGS[1]);
  const outcomes = named((role) => role.role === "outcome" && !passedOver.includes(role));
  const scaled = roles.find(
    ({ column, role }) => role === "size" && isNamed(column.name, "la") && hasFractions(column),
  );
  const unnamed = roles.some(({ column, role }, j) => j > 0 && column.name === "" && role === "identity");
  const gaps = roles.filter(
    ({ column, role }) => (role === "metric" || role === "size") && missingCells(column) > 0,
  );
  const cells = gaps.reduce((total, { column }) => total + missingCells(column), 0);
  const standsIn = (what: string, used = "", asked?: string): string | false =>
    asked !== undefined &&
    used !== "" &&
    !isNamed(used, asked) &&
    `has no column ${asked}, so ${used} is its ${what}.`;
  return [
    standsIn("label", label, options.label),
    standsIn("size", size, options.size),
    !label &&
      outcomes &&
      options.label !== undefined &&
      options.labels === undefined &&
      `has no column ${options.label}, so it has no labels.`,
    ...passedOver.map(({ column, reason }) => `left out ${column.name}: ${reason}.`),
    scaled &&
      `${scaled.column.name} holds fractions, so it is scaled, and measures of effort go by it and not by lines. --size names another column.`,
    outcomes &&
      `left out ${outcomes}, which would give away the label${label && ` (${label})`}. --keep overrides this.`,
    texts && `left out the text in ${texts}.`,
    empty && `found no values in ${empty}.`,
    unnamed && "left out a column with no name.",
    cells > 0 &&
      `filled ${count(cells, "missing cell")} with the column's median, in ${named((role) => gaps.includes(role))}.`,
    !hasSize && "has no size column, so measures of effort are left out. Name one with --size.",
  ].filter((note): note is string => Boolean(note));
}

export function buildProject(
  table: Table,
  source: Pick<Project, "name" | "path">,
  options: ReadOptions,
  guessLabel: boolean = true,
): Reading {
  const { file, rows } = table;
  if (rows === 0) throw new InputError(`${file} has a header but no rows.`);
  const roles = assignRoles(table, options, guessLabel);
  const withRole = (...wanted: Role[]): Column[] =>
    roles.filter(({ role }) => wanted.includes(role)).map(({ column }) => column);
  const metrics = withRole("metric", "size");
  if (metrics.length === 0) {
    const found = listNames(roles.map(({ column, role }) => `${quote(column.name)} (${role})`));
    throw new NotATableError(
      `${file} has no column of numbers to use as a metric${found && `, only ${found}`}.`,
    );
  }
  if (options.forOwnUse) metrics.sort((a, b) => (metricKey(a.name) < metricKey(b.name) ? -1 : 1));
  const values = metrics.map((column) => filledNumbers(table, column));
  const [label] = withRole("label");
  // A column that both --size and --ignore name measures effort, and is no metric.
  const size =
    withRole("ignored").find(({ name, counts }) => isNamed(name, options.size) && counts.numbers > 0) ??
    withRole("size")[0];
  const kept = metrics.filter((column) => isKept(column, options)).map(({ name }) => name);
  const notes = [...table.notes, ...roleNotes(roles, options, size !== undefined)];
  const missing = missingIndices(metrics);
  const x = toMatrix(values, rows);
  const project: Project = {
    ...source,
    metrics: metrics.map(({ name }) => name),
    x: options.forOwnUse ? asLasting(x) : x,
    ids: readIds(withRole("id")[0], rows),
    ...(label ? labelsOf(readCounts(table, label)) : { labels: null }),
    size: size ? { name: size.name, values: filledNumbers(table, size).slice() } : null,
    ...datesOf(
      table,
      table.columns.find(({ name }) => isNamed(name, options.date)),
    ),
    ...(missing.length > 0 && { missing }),
    ...(kept.length > 0 && { kept }),
    notes: notes.map((note) => `${source.path ?? source.name}: ${note}`),
  };
  const columns = roles.map(({ column, role, reason }) => ({
    name: column.name,
    role,
    reason,
    missing: missingCells(column),
  }));
  return { project, columns, ...(options.labels !== undefined && { names: namingColumns(roles, options) }) };
}
