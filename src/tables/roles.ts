// The role of each column. No rule here compares a column with the labels, so a target's metrics never
// depend on them. leaks.ts does compare, for sources only.
import { InputError } from "../base/errors.js";
import { sum } from "../math/vector.js";
import {
  identityKind,
  isCodeMetric,
  isHistory,
  isListed,
  isNamed,
  isOneIssue,
  isOutcome,
  labelRank,
  mayBeId,
  mayCountRows,
  nameKey,
  sizeRank,
} from "./column-names.js";
import { cellText, isNumeric, quote, ROWS_JUDGED, type Column, type Table } from "./formats/table.js";
import { FINDINGS, rolesInContext } from "./known-exports.js";
import { asNumbers, hasFractions, labelCandidates, refuseRivals } from "./labels.js";
import type { ReadOptions } from "./table-options.js";

export type Role = "label" | "outcome" | "id" | "identity" | "size" | "metric" | "text" | "empty" | "ignored";

export type ColumnRole = { readonly column: Column; readonly role: Role; readonly reason: string };

export type RoleChoice = readonly [Role, string];

const IDENTITY_REASONS = {
  name: "its name says that it is a name or an id",
  release: "its name says that it names a release",
  date: "its name says that it gives a date",
  position: "it gives the row's position",
  place: "it gives a place in the source file",
};

export const FRACTIONS: RoleChoice = ["outcome", "it holds fractions, so it is no count of defects"];

const BY_PROJECT: RoleChoice = ["identity", "it was given as the project"];
const BY_DATE: RoleChoice = ["identity", "it was given as the date"];

/** The rows from which numbers that never repeat are a sign of an id. */
const ROWS_FOR_SERIAL = 20;

const DATE = /^\d{1,4}([-/.])\d\d?\1\d\d/;

function countsRows({ name, numbers }: Column): boolean {
  return (
    mayCountRows(name) &&
    numbers.length > 2 &&
    numbers[0]! <= 1 &&
    numbers.every((value, row) => value === numbers[0]! + row)
  );
}

function holdsSerials({ name, numbers }: Column): boolean {
  if (!mayBeId(name) || numbers.length < ROWS_FOR_SERIAL) return false;
  const judged = numbers.subarray(0, ROWS_JUDGED);
  return judged.every(Number.isInteger) && new Set(judged).size === judged.length;
}

/** A pattern never makes a metric of a label, or of text. */
export function isKept(column: Column, { keep = [] }: ReadOptions): boolean {
  const { name } = column;
  return isNamed(name, ...keep) || (isListed(name, keep) && labelRank(name) < 0 && isNumeric(column));
}

/** A name outranks a pattern. */
export function isIgnored(name: string, { ignore = [], keep = [] }: ReadOptions): boolean {
  return isNamed(name, ...ignore) || (isListed(name, ignore) && !isNamed(name, ...keep));
}

function roleByOption(column: Column, options: ReadOptions): RoleChoice | undefined {
  const { name, counts } = column;
  if (isNamed(name, options.label)) return ["label", "it was given as the label"];
  if (isNamed(name, options.id)) return ["id", "it was given as the id"];
  if (isNamed(name, options.project)) return BY_PROJECT;
  if (isNamed(name, options.date)) return BY_DATE;
  if (isIgnored(name, options)) return ["ignored", "it is among the columns to ignore"];
  if (counts.numbers + counts.words === 0) return ["empty", "it has no values"];
  if (isNamed(name, options.size)) return ["size", "it was given as the size"];
  if (isKept(column, options)) return ["metric", "it is among the columns to keep"];
  return undefined;
}

function roleAlone(column: Column): RoleChoice {
  const { name, counts } = column;
  const identity = identityKind(name);
  if (labelRank(name) >= 0 && hasFractions(column)) return FRACTIONS;
  if (isOneIssue(name)) return ["outcome", "its name is that of one issue"];
  if (isOutcome(name) && nameKey(name) !== "class")
    return ["outcome", "its name speaks of defects, and not of past ones"];
  if (name === "") return ["identity", "it has no name, like the index that pandas and R write"];
  if (identity !== null) return ["identity", IDENTITY_REASONS[identity]];
  if (countsRows(column)) return ["identity", "it counts the rows"];
  if (holdsSerials(column)) return ["identity", "its name could be an id's, and its numbers never repeat"];
  // Words in a column that is known to be numeric are bad cells, however many they are.
  if (!isNumeric(column) && !(isCodeMetric(name) && (counts.numbers > 0 || counts.words === 1)))
    return ["text", "it holds text"];
  return ["metric", isHistory(name) ? "it is history from before the release" : "it holds numbers"];
}

/** The text column with the most distinct values. Ties go to a fitting name, then to the longer text. */
function chooseId(candidates: readonly Column[], allRows: number): Column | undefined {
  const rows = Math.min(allRows, ROWS_JUDGED);
  const undated = candidates.filter(
    (column) => !DATE.test(cellText(column, 0)) && identityKind(column.name) !== "date",
  );
  // One or two values name no modules, and might be a second label.
  const enough = Math.min(rows, 3);
  const textsOf = (column: Column, length: number): string[] =>
    Array.from({ length }, (_, row) => cellText(column, row));
  if (undated.length === 1 && new Set(textsOf(undated[0]!, enough)).size === enough) return undated[0];
  const [best] = undated
    .map((column) => {
      const texts = textsOf(column, rows);
      const fits = Number(identityKind(column.name) === "name");
      return { column, distinct: new Set(texts).size, fits, length: sum(texts.map((text) => text.length)) };
    })
    .sort((a, b) => b.distinct - a.distinct || b.fits - a.fits || b.length - a.length);
  return best && best.distinct >= enough ? best.column : undefined;
}

const sameCells = (a: Column, b: Column): boolean =>
  a.numbers.every((_, row) => cellText(a, row) === cellText(b, row));

/** A column that is used must be the only one of its name, or it could not be matched. */
function settleRepeats(
  { file }: Table,
  choices: Map<Column, RoleChoice>,
  labelName: string | undefined,
): void {
  const seen = new Map<string, Column>();
  for (const [column, [role]] of choices) {
    if (role !== "metric" && role !== "size" && !isNamed(column.name, labelName)) continue;
    const first = seen.get(nameKey(column.name));
    if (first === undefined) seen.set(nameKey(column.name), column);
    else if (sameCells(first, column)) choices.set(column, ["ignored", "it repeats an earlier column"]);
    else
      throw new InputError(
        `${file} has two different columns named ${quote(column.name)}. Rename one, or leave both out with --ignore.`,
      );
  }
}

/** A column with its first choice: by the options, by the kind of table, or else by its own name and cells. */
function firstChoices({ columns }: Table, options: ReadOptions): Map<Column, RoleChoice> {
  const inContext = rolesInContext(columns.map(({ name }) => name));
  const taken = new Set(columns.map((column) => roleByOption(column, options)?.[0]));
  return new Map(
    columns.map((column): [Column, RoleChoice] => {
      const known = inContext(column.name);
      // A table has one label and one size, and the options name them first.
      const yields = (known?.[0] === "label" || known?.[0] === "size") && taken.has(known[0]);
      const asked = roleByOption(column, options);
      // The size is a metric too, so --keep leaves it the size.
      const prevails = asked === undefined || (asked[0] === "metric" && known?.[0] === "size");
      const choice = (prevails && !yields ? known : undefined) ?? asked ?? roleAlone(column);
      if (choice === known) taken.add(known[0]);
      return [known?.[0] === "metric" && choice[0] === "metric" ? asNumbers(column) : column, choice];
    }),
  );
}

/** With `guessLabel` off, only --label names the label. */
export function assignRoles(table: Table, options: ReadOptions, guessLabel: boolean): ColumnRole[] {
  const choices = firstChoices(table, options);
  const columns = [...choices.keys()];
  const withRole = (...roles: Role[]): Column[] =>
    columns.filter((column) => roles.includes(choices.get(column)![0]));
  const candidates = withRole("outcome", "identity", "empty").filter(
    (column) => ![FINDINGS, BY_PROJECT, BY_DATE].includes(choices.get(column)!),
  );
  const label = withRole("label")[0] ?? (guessLabel ? labelCandidates(candidates)[0] : undefined);
  settleRepeats(table, choices, label?.name);
  if (label && withRole("label").length === 0) {
    const first = columns.find(({ name }) => isNamed(name, label.name))!;
    choices.set(first, ["label", "its name is a known one for the label"]);
    refuseRivals(table, first, withRole("outcome"));
  } else if (label && !guessLabel && !isNamed(label.name, options.label)) {
    choices.set(label, roleAlone(label));
  }

  const [size] = withRole("metric")
    .filter(({ name }) => sizeRank(name) >= 0)
    .sort((a, b) => sizeRank(a.name) - sizeRank(b.name));
  if (size && withRole("size").length === 0)
    choices.set(size, ["size", "its name is a known one for lines of code"]);

  // --id may name two columns, as `name` does in the Jureczko files.
  const asked = withRole("id");
  for (const column of asked) choices.set(column, ["identity", "it was given as the id"]);
  const texts = (asked.length > 0 ? asked : withRole("identity", "text")).filter(
    (column) => column.counts.words > 0 && ![BY_PROJECT, BY_DATE].includes(choices.get(column)!),
  );
  const id = chooseId(texts, table.rows) ?? asked.at(-1);
  if (id)
    choices.set(id, [
      "id",
      asked.length > 0 ? "it was given as the id" : "it is the text column with the most distinct values",
    ]);

  return [...choices].map(([column, [role, reason]]) => ({ column, role, reason }));
}
