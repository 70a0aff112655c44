// The role of each column. No rule here compares a column with the labels, so a target's metrics never
// depend on them. leaks.ts does compare, for sources only.
import { InputError } from "../base/errors.js";
import { sum } from "../math/vector.js";
import {
  identityKind,
  isCodeMetric,
  isHistory,
  isNamed,
  isOutcome,
  mayCountRows,
  nameKey,
  sizeRank,
} from "./column-names.js";
import { cellText, isNumeric, quote, ROWS_JUDGED, type Column, type Table } from "./formats/table.js";
import { labelCandidates } from "./labels.js";
import type { ReadOptions } from "./read-options.js";

export type Role = "label" | "outcome" | "id" | "identity" | "size" | "metric" | "text" | "empty" | "ignored";

export type ColumnRole = { readonly column: Column; readonly role: Role; readonly reason: string };

type Verdict = readonly [Role, string];

const IDENTITY_REASONS = {
  name: "its name says that it names modules",
  release: "its name says that it names a release or a date",
  position: "it gives the row's position",
};

const DATE = /^\d{1,4}([-/.])\d\d?\1\d\d/;

function countsRows({ name, numbers }: Column): boolean {
  return (
    mayCountRows(name) &&
    numbers.length > 2 &&
    numbers[0]! <= 1 &&
    numbers.every((value, row) => value === numbers[0]! + row)
  );
}

function roleAlone(column: Column, options: ReadOptions): Verdict {
  const { name, counts } = column;
  if (isNamed(name, options.label)) return ["label", "named by --label"];
  if (isNamed(name, options.id)) return ["id", "named by --id"];
  if (isNamed(name, ...(options.ignore ?? []))) return ["ignored", "named by --ignore"];
  if (counts.numbers + counts.words === 0) return ["empty", "it has no values"];
  if (isNamed(name, options.size)) return ["size", "named by --size"];
  if (isNamed(name, ...(options.keep ?? []))) return ["metric", "named by --keep"];
  const identity = identityKind(name);
  if (isOutcome(name) && nameKey(name) !== "class")
    return ["outcome", "its name speaks of defects, and not of past ones"];
  if (name === "") return ["identity", "it has no name, like the index that pandas and R write"];
  if (identity !== null) return ["identity", IDENTITY_REASONS[identity]];
  if (countsRows(column)) return ["identity", "it counts the rows"];
  // Words in a column that is known to be numeric are bad cells, however many they are.
  if (!isNumeric(column) && !(isCodeMetric(name) && (counts.numbers > 0 || counts.words === 1)))
    return ["text", "it holds text"];
  return ["metric", isHistory(name) ? "it is history from before the release" : "it holds numbers"];
}

/** The text column with the most distinct values. Ties go to a fitting name, then to the longer text. */
function chooseId(candidates: readonly Column[], allRows: number): Column | undefined {
  const rows = Math.min(allRows, ROWS_JUDGED);
  const [best] = candidates
    .filter((column) => !DATE.test(cellText(column, 0)))
    .map((column) => {
      const texts = Array.from({ length: rows }, (_, row) => cellText(column, row));
      const fits = Number(identityKind(column.name) === "name");
      return { column, distinct: new Set(texts).size, fits, length: sum(texts.map((text) => text.length)) };
    })
    .sort((a, b) => b.distinct - a.distinct || b.fits - a.fits || b.length - a.length);
  // One or two values name no modules, and might be a second label.
  return best && best.distinct >= Math.min(rows, 3) ? best.column : undefined;
}

const sameCells = (a: Column, b: Column): boolean =>
  a.numbers.every((_, row) => cellText(a, row) === cellText(b, row));

/** A column that is used must be the only one of its name, or it could not be matched. */
function settleRepeats({ file }: Table, verdicts: Map<Column, Verdict>, labelName: string | undefined): void {
  const seen = new Map<string, Column>();
  for (const [column, [role]] of verdicts) {
    if (role !== "metric" && role !== "size" && !isNamed(column.name, labelName)) continue;
    const first = seen.get(nameKey(column.name));
    if (first === undefined) seen.set(nameKey(column.name), column);
    else if (sameCells(first, column)) verdicts.set(column, ["ignored", "it repeats an earlier column"]);
    else
      throw new InputError(
        `${file} has two different columns named ${quote(column.name)}. Rename one, or leave both out with --ignore.`,
      );
  }
}

export function assignRoles(table: Table, options: ReadOptions): ColumnRole[] {
  const verdicts = new Map(table.columns.map((column) => [column, roleAlone(column, options)]));
  const withRole = (...roles: Role[]): Column[] =>
    table.columns.filter((column) => roles.includes(verdicts.get(column)![0]));
  const label = withRole("label")[0] ?? labelCandidates(withRole("outcome", "identity", "empty"))[0];
  settleRepeats(table, verdicts, label?.name);
  if (label && withRole("label").length === 0) {
    const first = table.columns.find(({ name }) => isNamed(name, label.name))!;
    verdicts.set(first, ["label", "its name is a known one for the label"]);
  }

  const [size] = withRole("metric")
    .filter(({ name }) => sizeRank(name) >= 0)
    .sort((a, b) => sizeRank(a.name) - sizeRank(b.name));
  if (size && withRole("size").length === 0)
    verdicts.set(size, ["size", "its name is a known one for lines of code"]);

  // --id may name two columns, as `name` does in the Jureczko files.
  const asked = withRole("id");
  for (const column of asked) verdicts.set(column, ["identity", "named by --id"]);
  const texts = (asked.length > 0 ? asked : withRole("identity", "text")).filter(
    ({ counts }) => counts.words > 0,
  );
  const id = chooseId(texts, table.rows) ?? asked.at(-1);
  if (id)
    verdicts.set(id, [
      "id",
      asked.length > 0 ? "named by --id" : "it is the text column with the most distinct values",
    ]);

  return [...verdicts].map(([column, [role, reason]]) => ({ column, role, reason }));
}
