import { InputError } from "../../base/errors.js";
import { count } from "../../base/text.js";
import { checkColumns, checkMemory, checkUnpackedCells } from "../limits.js";
import { ColumnBuilder, finishTable } from "./column-builder.js";
import { countLines, Records, unescapeBackslashes, type Dialect } from "./records.js";
import { quote, type Column, type Origin, type Table } from "./table.js";

type Attribute = {
  readonly name: string;
  readonly declared: Column["declared"];
  /** What a sparse row means by leaving it out: 0, or a nominal attribute's first value. */
  readonly omitted: string;
};

const QUOTED = String.raw`'(?:[^'\\\r\n]|\\.){0,9999}'|"(?:[^"\\\r\n]|\\.){0,9999}"`;
const ATTRIBUTE = new RegExp(String.raw`^@attribute\s+(${QUOTED}|[^\s{]+)\s*(.*)$`, "i");
const FIRST_VALUE = new RegExp(String.raw`^\{\s*(${QUOTED}|[^,}]*)`);
/** One entry of a sparse row, or none, with the comma or brace after it. */
const SPARSE_ENTRY = new RegExp(String.raw`[ \t]*(?:(\d+)[ \t]+(${QUOTED}|[^\s,}]+)[ \t]*)?([,}])`, "y");

const WEIGHT = /^\{[\d. ]+\}$/;

function unquote(text: string): string {
  return /^(['"]).*\1$/.test(text) ? unescapeBackslashes(text.slice(1, -1)) : text;
}

function readAttribute(where: string, line: string): Attribute {
  const [, spelled = "", type = ""] = ATTRIBUTE.exec(line) ?? [];
  const name = unquote(spelled);
  if (/^(?:numeric|real|integer)\b/i.test(type)) return { name, declared: "number", omitted: "0" };
  if (/^(?:string|date)\b/i.test(type)) return { name, declared: "text", omitted: "" };
  const first = FIRST_VALUE.exec(type)?.[1];
  if (first !== undefined) return { name, declared: null, omitted: unquote(first.trim()) };
  throw new InputError(
    `${where}: expected @data, or @attribute with a name and a type (numeric, string, date or {values}), but found ${quote(line)}.`,
  );
}

type Head = { readonly attributes: readonly Attribute[]; readonly data: string; readonly dataLine: number };

function readHead(file: string, text: string): Head {
  const attributes: Attribute[] = [];
  let number = 0;
  for (const match of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const line = match[1]!.trim();
    number++;
    if (/^(?:$|%|@relation\b)/i.test(line)) continue;
    if (/^@data\s*(?:%|$)/i.test(line)) {
      return { attributes, data: text.slice(match.index + match[0].length), dataLine: number + 1 };
    }
    attributes.push(readAttribute(`${file}, line ${number}`, line));
    checkColumns(file, attributes.length);
  }
  throw new InputError(`${file} has no @data line. Is it cut short?`);
}

/** The values that a sparse row gives, by attribute. `open` is the place of its brace. */
function readSparseRow(where: string, data: string, open: number, width: number): Map<number, string> {
  const values = new Map<number, string>();
  SPARSE_ENTRY.lastIndex = open + 1;
  for (let entry = SPARSE_ENTRY.exec(data); entry !== null; entry = SPARSE_ENTRY.exec(data)) {
    const [, index, value, after] = entry;
    if (Number(index) >= width || values.has(Number(index))) {
      throw new InputError(
        `${where}: the index ${index} is repeated, or past the last attribute (${width - 1}).`,
      );
    }
    if (value !== undefined) values.set(Number(index), unquote(value));
    if (after === "}") return values;
  }
  throw new InputError(`${where}: a sparse row must have the form {index value, index value}.`);
}

const COMMAS: Dialect = { separator: ",", arff: true };
const DIALECTS: readonly Dialect[] = [
  COMMAS,
  { separator: " ", arff: true, blanks: true },
  { separator: "\t", arff: true },
];

/** Weka takes commas or blanks between values. The dialect is the one that gives the first row its width. */
function findDialect(file: string, data: string, width: number): Dialect {
  const misfits = DIALECTS.map((dialect) => {
    const records = new Records(file, data, dialect);
    const filled = records.next() ? records.filledWidth() : 0;
    const weights = Number(filled > 1 && WEIGHT.test(records.cell(filled - 1)));
    return records.width >= width && filled - weights <= width ? 0 : Math.abs(filled - width);
  });
  return DIALECTS[misfits.indexOf(Math.min(...misfits))]!;
}

/** Whether the text starts as ARFF does, comments aside. */
export function isArff(text: string): boolean {
  return /^@(?:relation|attribute)\s/i.test(/^[ \t]*([^%\s].{0,10})/m.exec(text)?.[1] ?? "");
}

/** Reads Weka's format, dense or sparse. */
export function readArff(text: string, origin: Origin): Table {
  const { file, options } = origin;
  const { attributes, data, dataLine } = readHead(file, text);
  const width = attributes.length;
  const sparse = /^[ \t]*\{/m.test(data);
  const capacity = Math.min(
    countLines(data),
    sparse ? Infinity : Math.ceil(data.length / Math.max(width, 1)),
  );
  if (sparse) checkUnpackedCells(file, capacity, width);
  checkMemory(file, capacity, width);

  const columns = attributes.map(
    ({ name, declared }) => new ColumnBuilder(name, capacity, options, declared),
  );
  const lines = new Int32Array(capacity);
  const records = new Records(file, data, sparse ? COMMAS : findDialect(file, data, width), dataLine);
  const where = (): string => `${file}, line ${records.line}`;
  let [rows, weighted] = [0, false];
  while (records.next()) {
    const filled = records.filledWidth();
    const hasWeight = filled > 1 && (sparse || filled > width) && WEIGHT.test(records.cell(filled - 1));
    weighted ||= hasWeight;
    if (
      sparse &&
      data
        .slice(records.start, records.start + 200)
        .trimStart()
        .startsWith("{")
    ) {
      const values = readSparseRow(where(), data, data.indexOf("{", records.start), width);
      columns.forEach((column, j) => column.setText(rows, values.get(j) ?? attributes[j]!.omitted));
    } else if (records.width >= width && filled - Number(hasWeight) <= width) {
      records.copyTo(columns, rows);
    } else {
      throw new InputError(
        `${where()}: the row has ${count(filled, "value")}, but the file declares ${count(width, "attribute")}.`,
      );
    }
    lines[rows++] = records.line;
  }
  const notes = weighted ? ["left out the weights of its rows."] : [];
  return finishTable(origin, { rows, columns, place: (row) => `line ${lines[row]}`, notes }, "decimal point");
}
