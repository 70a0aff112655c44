import { InputError } from "../../base/errors.js";
import { isRecord } from "../../base/json.js";
import { assertHeap, parsedBytes, recordBytes } from "../../base/heap.js";
import { listNames } from "../../base/text.js";
import { isFamiliarName, nameKey } from "../column-names.js";
import { checkUnpackedCells } from "../limits.js";
import { ColumnBuilder, finishTable } from "./column-builder.js";
import { readGrid, type Grid } from "./grid.js";
import { NotATableError, quote, type Origin, type Table } from "./table.js";

type Fields = Readonly<Record<string, unknown>>;

const USE_CSV = "Save the table as CSV, which needs far less";
const MAX_DEPTH = 8;
const STRING_OR_NAN = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN/g;
/** Objects that only hold a record's metrics together, and add nothing to their names. */
const CONTAINER = /^(?:metrics|measures|features|values)$/i;

const holdsRecords = (value: unknown): value is Fields[] => Array.isArray(value) && value.some(isRecord);

/** Visits each value of a record. A nested one is named by its path, as in `churn.added`. */
function eachField(
  record: Fields,
  visit: (name: string, value: unknown) => void,
  prefix = "",
  depth = 0,
): void {
  for (const key of Object.keys(record)) {
    const value = record[key];
    if (!isRecord(value) || depth === MAX_DEPTH) visit(prefix + key, value);
    else eachField(value, visit, CONTAINER.test(key) ? prefix : `${prefix}${key}.`, depth + 1);
  }
}

function readRecords(
  records: readonly unknown[],
  origin: Origin,
  place = (row: number) => `record ${row + 1}`,
): Table {
  const { file, options } = origin;
  const rows = records.length;
  const columns: ColumnBuilder[] = [];
  const [bySpelling, byKey] = [new Map<string, number>(), new Map<string, number>()];
  const filledRows: number[] = [];
  const columnOf = (name: string): number => {
    if (!byKey.has(nameKey(name))) {
      checkUnpackedCells(file, rows, columns.length + 1);
      byKey.set(nameKey(name), columns.push(new ColumnBuilder(name, rows, options)) - 1);
    }
    bySpelling.set(name, byKey.get(nameKey(name))!);
    return bySpelling.get(name)!;
  };
  // All names first, so that a table past the limits is refused before its cells take memory.
  records.forEach((record, row) => {
    if (!isRecord(record))
      throw new InputError(`${file}, ${place(row)}: expected an object of named values.`);
    eachField(record, (name) => bySpelling.has(name) || columnOf(name));
  });
  for (const column of columns) column.numbers.fill(NaN);
  (records as Fields[]).forEach((record, row) => {
    eachField(record, (name, value) => {
      const j = bySpelling.get(name)!;
      if (filledRows[j] === row)
        throw new InputError(`${file}, ${place(row)}: ${quote(name)} is there twice.`);
      filledRows[j] = row;
      columns[j]!.setValue(row, value);
    });
  });
  return finishTable(origin, { rows, columns, place, notes: [] }, "a point is decimal");
}

/** `{ "loc": [1, 2] }`, or pandas' `{ "loc": { "0": 1, "1": 2 } }`, as records. */
function recordsOfColumns(file: string, columns: readonly (readonly [string, Fields])[]): Fields[] {
  const keys = Object.keys(columns[0]![1]);
  checkUnpackedCells(file, keys.length, columns.length);
  assertHeap(recordBytes(keys.length, columns.length), file, USE_CSV);
  const uneven = columns.find(([, cells]) => Object.keys(cells).length !== keys.length);
  if (uneven)
    throw new NotATableError(`${file}: ${quote(uneven[0])} and ${quote(columns[0]![0])} differ in length.`);
  // Copies of one record share its layout, which makes them several times faster to fill and to read.
  const blank = Object.fromEntries([["", null], ...columns.map(([name]) => [name, null])]) as Fields;
  const records = keys.map((key): Record<string, unknown> => ({ ...blank, "": key }));
  for (const [name, cells] of columns) keys.forEach((key, row) => (records[row]![name] = cells[key]));
  return records;
}

/** In an object of objects, each column holds one type, while a row mixes them or is keyed by its number. */
function isKeyedByRow(entries: readonly (readonly [string, Fields])[]): boolean {
  const isNumbered = (keys: readonly string[]): boolean => keys.every((key) => /^\d+$/.test(key));
  const inner = entries[0]![1];
  if (isNumbered(Object.keys(inner))) return false;
  const types = new Set(Object.values(inner).flatMap((value) => (value === null ? [] : [typeof value])));
  return isNumbered(entries.map(([key]) => key)) || types.size > 1 || Object.keys(inner).some(isFamiliarName);
}

/** pandas' `split` layout keeps the index apart from the rows. An index of several levels is a list for each row. */
function withIndex(columns: readonly unknown[], data: Grid, index: unknown): Grid {
  if (!Array.isArray(index) || index.length !== data.length) return [columns, ...data];
  const names = index.map((key: unknown) => (Array.isArray(key) ? key.join(" ") : key));
  return [["", ...columns], ...data.map((cells, row) => [names[row], ...cells])];
}

function readObject(document: Fields, origin: Origin): Table {
  const { file } = origin;
  const { columns, data, index } = document;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    assertHeap(recordBytes(data.length, columns.length), file, USE_CSV);
    return readGrid(withIndex(columns, data, index), origin);
  }
  assertHeap(recordBytes(Object.keys(document).length, 0), file, USE_CSV);
  const entries = Object.entries(document);
  const lists = entries.filter(([, value]) => holdsRecords(value));
  if (lists.length === 1) return readRecords(lists[0]![1] as Fields[], origin);
  if (lists.length > 1) {
    throw new NotATableError(
      `${file} holds several lists (${listNames(lists.map(([key]) => key))}). Save one alone.`,
    );
  }
  const nested = entries.filter(
    (entry): entry is [string, Fields] => typeof entry[1] === "object" && entry[1] !== null,
  );
  if (nested.length === 0 || nested.length < entries.length) return readRecords([document], origin);
  if (nested.every(([, value]) => isRecord(value)) && isKeyedByRow(nested)) {
    assertHeap(recordBytes(nested.length, Object.keys(nested[0]![1]).length), file, USE_CSV);
    return readRecords(
      nested.map(([key, record]) => ({ "": key, ...record })),
      origin,
    );
  }
  return readRecords(recordsOfColumns(file, nested), origin);
}

function parse(where: string, text: string): unknown {
  try {
    // Python writes a missing number as NaN, which JSON does not have.
    return JSON.parse(
      text.includes("NaN")
        ? text.replace(STRING_OR_NAN, (token) => (token === "NaN" ? "null" : token))
        : text,
    );
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) throw cause;
    const position = /at position (\d+)/.exec(cause.message)?.[1];
    const line =
      position && text.includes("\n") ? `, line ${text.slice(0, Number(position)).split("\n").length}` : "";
    throw new InputError(`${where}${line}: this is not valid JSON (${cause.message.replace(/\s+/g, " ")}).`, {
      cause,
    });
  }
}

/** Reads JSON Lines, a list of records or of rows, and the layouts that pandas writes. */
export function readJson(text: string, origin: Origin): Table {
  const { file } = origin;
  assertHeap(parsedBytes(text), file, USE_CSV);
  if (/^\s*\{.*\}[ \t]*[\r\n]\s*\{/.test(text)) {
    const lines = text.split(/\r\n?|\n/);
    const filled = [...lines.keys()].filter((i) => lines[i]!.trim() !== "");
    const place = (row: number): string => `line ${filled[row]! + 1}`;
    return readRecords(
      filled.map((i, row) => parse(`${file}, ${place(row)}`, lines[i]!)),
      origin,
      place,
    );
  }
  const document = parse(file, text);
  if (isRecord(document)) return readObject(document, origin);
  if (holdsRecords(document)) return readRecords(document, origin);
  if (Array.isArray(document) && document.every(Array.isArray)) return readGrid(document, origin);
  throw new NotATableError(`${file} holds no table. Expected a list of objects, one for each module.`);
}
