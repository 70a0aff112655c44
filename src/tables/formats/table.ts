import { InputError } from "../../base/errors.js";
import type { ReadOptions } from "../table-options.js";

export type Column = {
  readonly name: string;
  /** What the file itself says that the column holds. */
  readonly declared: "number" | "text" | null;
  /** NaN where the cell is no number. */
  readonly numbers: Float64Array;
  /** The cells that are neither empty nor numbers, by row. A column of names keeps its numbers here too. */
  readonly texts: readonly (string | undefined)[];
  /** How many cells are numbers, and how many are text other than a mark for "missing". */
  readonly counts: { readonly numbers: number; readonly words: number };
};

/** What every format is read into, before the columns have roles. */
export type Table = {
  /** How messages refer to the file. */
  readonly file: string;
  readonly rows: number;
  readonly columns: readonly Column[];
  /** Where a row is in the file, such as "line 12". */
  readonly place: (row: number) => string;
  readonly notes: readonly string[];
};

/** The file that a format reads, and how. */
export type Origin = { readonly file: string; readonly options: ReadOptions };

/** The file is something other than a table of metrics, so a folder's reader may pass over it. */
export class NotATableError extends InputError {}

/** How many rows show what a column of text is for. More would only cost time. */
export const ROWS_JUDGED = 100_000;

const MISSING = /^(?:|\?|-|na|n\/a|#n\/a|<na>|nan|null|none)$/i;

export function isMissing(text: string): boolean {
  return MISSING.test(text);
}

export function cellText({ texts, numbers }: Column, row: number): string {
  return texts[row] ?? (Number.isNaN(numbers[row]) ? "" : String(numbers[row]));
}

/** Whether the cell holds text that is neither a number nor a mark for "missing". */
export function isWord({ texts, numbers }: Column, row: number): boolean {
  return Number.isNaN(numbers[row]) && !isMissing(texts[row] ?? "");
}

/** A few bad cells do not turn a column into text. */
export function isNumeric({ declared, counts }: Pick<Column, "declared" | "counts">): boolean {
  return declared === null ? counts.numbers > 0 && counts.numbers >= counts.words : declared === "number";
}

export function takeTableRows(table: Table, rows: readonly number[]): Table {
  const columns = table.columns.map((column) => {
    const numbers = new Float64Array(rows.length);
    const counts = { numbers: 0, words: 0 };
    rows.forEach((row, i) => {
      numbers[i] = column.numbers[row]!;
      if (!Number.isNaN(numbers[i])) counts.numbers++;
      else if (isWord(column, row)) counts.words++;
    });
    const texts = column.texts.length > 0 ? rows.map((row) => column.texts[row]) : [];
    return { ...column, numbers, texts, counts };
  });
  return { ...table, rows: rows.length, columns, place: (row) => table.place(rows[row]!) };
}

/** A user's text, quoted and short enough for a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

export function cellError(
  table: Pick<Table, "file" | "place">,
  name: string,
  row: number,
  problem: string,
): InputError {
  return new InputError(`${table.file}, ${table.place(row)}, column ${quote(name)}: ${problem}`);
}
