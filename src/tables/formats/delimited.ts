import { InputError } from "../../base/errors.js";
import { count } from "../../base/text.js";
import { checkColumns, checkMemory } from "../limits.js";
import { ColumnBuilder, finishTable, type Convention } from "./column-builder.js";
import { acceptHeader, byFit, findHeader, SAMPLE_ROWS, type Header } from "./header.js";
import { countLines, Records } from "./records.js";
import type { Origin, Table } from "./table.js";

/** Excel's way of naming the separator. */
const SEPARATOR_LINE = /^"?sep=([^\w./"\r\n])"?[,;\t ]*(?=[\r\n])/i;
/** A line of the wrong width that is plainly no data: a comment, or a Markdown fence. */
const REMARK = /^(?:#|```)/;

/** How much of the text is searched for signs of its dialect. */
const TOP_LENGTH = 1 << 18;

const CONVENTIONS: Readonly<Record<string, Convention>> = { ",": "decimal point", ";": "none" };

type Layout = { readonly separator: string; readonly sample: readonly string[][]; readonly header: Header };

function layoutWith(separator: string, file: string, text: string): Layout {
  const records = new Records(file, text, { separator });
  const sample: string[][] = [];
  while (sample.length < SAMPLE_ROWS && records.next()) {
    // A long preamble of comments must not use up the sample.
    if (records.width > 1 || !REMARK.test(records.cell(0))) sample.push(records.cells());
  }
  return { separator, sample, header: findHeader(sample) };
}

/** The separator is the one under which the header fits best. R's spaces are the last resort. */
function findLayout(file: string, text: string): Layout {
  const top = text.slice(0, TOP_LENGTH);
  const [best] = [",", ";", "\t", "|"]
    .filter((separator) => separator === "," || top.includes(separator))
    .map((separator) => layoutWith(separator, file, text))
    .sort((a, b) => byFit(a.header, b.header));
  if (best!.header.names > 1 || best!.header.named > 0) return best!;
  const spaced = layoutWith(" ", file, text);
  return spaced.header.named > 1 ? spaced : best!;
}

/** R's `write.table` starts each row with its name, quoted or a number, and has no cell for it in the header. */
function hasRowNames(text: string, names: readonly string[], body: readonly string[][]): boolean {
  const top = text.slice(0, TOP_LENGTH);
  return (
    names.length > 1 &&
    body.some((cells) => cells.at(-1) !== "") &&
    body.every((cells) => cells.length === names.length + 1) &&
    (body.every(([first], row) => first === String(row + 1)) || /^"[^\r\n]*[\r\n]+"/.test(top))
  );
}

/** Reads CSV, TSV and their kin. */
export function readDelimited(whole: string, origin: Origin): Table {
  const { file, options } = origin;
  const declared = SEPARATOR_LINE.exec(whole);
  const text = declared ? whole.slice(declared[0].length) : whole;
  const { separator, sample, header } = declared
    ? layoutWith(declared[1]!, file, text)
    : findLayout(file, text);
  const notes = acceptHeader(file, sample, header);
  const names = [...sample[header.index]!];
  if (hasRowNames(text, names, sample.slice(header.index + 1))) {
    names.unshift("");
    notes.push(
      "each row has one more cell than the header, so took the first for the row's name, as R writes it.",
    );
  }
  const needed = names.findLastIndex((name) => name !== "") + 1;
  checkColumns(file, needed);

  const capacity = Math.min(countLines(text), Math.ceil(text.length / Math.max(needed, 1)));
  checkMemory(file, capacity, needed);
  const columns = names.map((name) => new ColumnBuilder(name, capacity, options));
  const lines = new Int32Array(capacity);
  const records = new Records(file, text, { separator });
  let [rows, remarks, aboveData] = [0, 0, header.index + 1];
  while (records.next()) {
    if (records.width < needed) records.rereadWithApostrophes();
    const fits = records.width >= needed && records.filledWidth() <= names.length;
    if ((records.width === 1 || (!fits && aboveData === 0)) && REMARK.test(records.cell(0))) remarks++;
    else if (aboveData > 0) aboveData--;
    else if (fits) {
      records.copyTo(columns, rows);
      lines[rows++] = records.line;
    } else {
      const cause =
        records.width > needed ? "A cell that holds the separator needs quotes." : "Is it cut short?";
      throw new InputError(
        `${file}, line ${records.line}: the row has ${count(records.width, "cell")}, but the header has ${needed}. ${cause}`,
      );
    }
  }
  if (remarks > 0) notes.push(`skipped ${count(remarks, "comment line")}.`);
  const place = (row: number): string => `line ${lines[row]}`;
  return finishTable(origin, { rows, columns, place, notes }, CONVENTIONS[separator] ?? "a point is decimal");
}
