import { identityKind, isListed, isNamed } from "../column-names.js";
import type { ReadOptions } from "../table-options.js";
import { COMMA, DOUBTFUL, POINT, readNumber, readShortNumber, type Spelling } from "./numbers.js";
import { cellError, isMissing, isNumeric, type Column, type Origin, type Table } from "./table.js";

/** Collects one column's cells. Every row gets exactly one call of a `set` method. */
export class ColumnBuilder implements Column {
  readonly name: string;
  readonly declared: Column["declared"];
  readonly numbers: Float64Array;
  readonly texts: (string | undefined)[] = [];
  readonly counts = { numbers: 0, words: 0 };
  /** In a column of names, 007 is not 7. */
  readonly holdsNames: boolean;
  /** The decimal marks that its cells have shown. */
  marks = 0;
  /** The rows whose point, or whose comma, could group thousands. They are read as decimals at first. */
  readonly doubtful = { [POINT]: [] as number[], [COMMA]: [] as number[] };
  private readonly spelling: Spelling = { mark: 0 };

  constructor(name: string, capacity: number, options: ReadOptions, declared: Column["declared"] = null) {
    this.name = name.trim().normalize();
    this.declared = declared;
    this.numbers = new Float64Array(capacity);
    const asked = isNamed(name, options.label, options.size, ...(options.keep ?? []));
    this.holdsNames =
      isNamed(name, options.id, options.project, options.date) ||
      (!asked && (declared === "text" || identityKind(name) !== null));
  }

  /** Takes the cell from `start` up to `end`. An ordinary number is read without being copied. */
  setSlice(row: number, text: string, start: number, end: number): void {
    const value = this.holdsNames ? NaN : readShortNumber(text, start, end, this.spelling);
    if (Number.isNaN(value)) this.setText(row, text.slice(start, end));
    else this.setSpelled(row, value);
  }

  setText(row: number, padded: string): void {
    const text = padded.trim();
    const value = readNumber(text, this.spelling);
    if (text !== "" && (this.holdsNames || Number.isNaN(value))) this.texts[row] = text;
    if (!Number.isNaN(value)) return this.setSpelled(row, value);
    this.numbers[row] = NaN;
    if (!isMissing(text)) this.counts.words++;
  }

  /** Takes a cell of a format that has types. */
  setValue(row: number, value: unknown): void {
    if (typeof value === "number" && Number.isFinite(value)) this.setNumber(row, value);
    else this.setText(row, valueText(value));
  }

  setNumber(row: number, value: number): void {
    this.numbers[row] = value;
    this.counts.numbers++;
  }

  private setSpelled(row: number, value: number): void {
    this.setNumber(row, value);
    const { mark } = this.spelling;
    if (mark & DOUBTFUL) this.doubtful[mark & POINT ? POINT : COMMA].push(row);
    else this.marks |= mark;
  }
}

export function valueText(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return String(value);
  if (value instanceof Date) return value.toJSON() ?? "#VALUE!";
  if (typeof value === "boolean") return String(value);
  return value === null || value === undefined ? "" : "[…]";
}

/** What a format takes 1.234 and 1,234 for when no other cell shows the decimal mark. */
export type Convention = "decimal point" | "a point is decimal" | "none";

type Draft = Omit<Table, "file" | "columns"> & { readonly columns: readonly ColumnBuilder[] };

/** Settles the cells such as 1,234 by the mark that their column shows, or else the rest of the file. */
function settleMarks({ file, options }: Origin, { columns, place }: Draft, convention: Convention): string[] {
  const numeric = columns.filter(
    (column) => isNumeric(column) && !column.holdsNames && !isListed(column.name, options.ignore),
  );
  const asked = options.decimal === undefined ? 0 : options.decimal === "point" ? POINT : COMMA;
  const shown = numeric.reduce((marks, column) => marks | column.marks, 0);
  const notes = new Set<string>();
  if (shown & COMMA) notes.add("read commas in numbers as decimal marks.");
  for (const { name, marks, numbers, doubtful } of numeric) {
    for (const mark of [POINT, COMMA] as const) {
      const [first] = doubtful[mark];
      if (first === undefined) continue;
      const usual = convention === "decimal point" || (convention !== "none" && mark === POINT) ? POINT : 0;
      const decimal = asked || marks || shown || usual;
      const example = numbers[first]!.toFixed(3).replace(".", mark === POINT ? "." : ",");
      if (decimal !== POINT && decimal !== COMMA) {
        const problem = `${example} may have decimals or thousands. Settle it with --decimal point or --decimal comma.`;
        throw cellError({ file, place }, name, first, problem);
      }
      if (decimal === mark) continue;
      for (const row of doubtful[mark]) numbers[row] = Math.round(numbers[row]! * 1000);
      notes.add(`read ${mark === POINT ? "points" : "commas"} in numbers as separators of thousands.`);
    }
  }
  return [...notes];
}

export function finishTable(origin: Origin, draft: Draft, convention: Convention): Table {
  const notes = [...draft.notes, ...settleMarks(origin, draft, convention)];
  const columns = draft.columns
    .filter(({ name, counts }) => name !== "" || counts.numbers + counts.words > 0)
    .map(({ name, declared, numbers, texts, counts }) => {
      return { name, declared, numbers: numbers.subarray(0, draft.rows), texts, counts };
    });
  return { file: origin.file, rows: draft.rows, columns, place: draft.place, notes };
}
