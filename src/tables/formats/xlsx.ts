import { FaultcastError, InputError } from "../../base/errors.js";
import { assertMemory } from "../../base/memory.js";
import { listNames } from "../../base/text.js";
import { isNamed, isFamiliarName } from "../column-names.js";
import { checkBytes, checkUnpackedCells } from "../limits.js";
import { valueText } from "./column-builder.js";
import { readGrid, type Grid } from "./grid.js";
import { SAMPLE_ROWS } from "./header.js";
import { quote, type Origin, type Table } from "./table.js";

type Sheet = { readonly sheet: string; readonly data: Grid };

/** The XML is held as bytes, as text and as cells, here and in the library. */
const COPIES_HELD = 7;
const WORKBOOK = "xl/workbook.xml";
const RELATIONS = "xl/_rels/workbook.xml.rels";
const EXCEL_ROWS = 2 ** 20;
/** The address of each row and cell, and whether its tag closes at once, which means that it is empty. */
const ADDRESS = /<(?:\w+:)?(?:c|row)\s[^<>]*?\br="([A-Z]*)(\d+)"[^<>]*?(\/?)>/g;

/** The library fills in every cell up to the farthest one, so that reach is checked first. */
function checkReach(file: string, xml: string): void {
  let [rows, letters, columns] = [0, "", 0];
  for (const [, column = "", row, empty] of xml.matchAll(ADDRESS)) {
    if (Number(row) > EXCEL_ROWS) throw new RangeError(`A sheet has no row ${row}.`);
    if (empty || column === "") continue;
    rows = Math.max(rows, Number(row));
    if (column.length > letters.length || (column.length === letters.length && column > letters)) {
      letters = column;
      columns = Buffer.from(letters).reduce((number, code) => 26 * number + code - 64, 0);
    }
    checkUnpackedCells(file, rows, columns);
  }
}

/** The library expects cells in every sheet, so the tabs that hold a chart or a dialog leave the workbook's list. */
function withoutOtherTabs(workbook: string, relations: string): string {
  const others = [...relations.matchAll(/<(?:\w+:)?Relationship\s[^<>]*>/g)]
    .filter(([tag]) => !/\/worksheet["']/.test(tag))
    .map(([tag]) => /\sId=["']([^"']*)/.exec(tag)?.[1]);
  return workbook.replace(/<(?:\w+:)?sheet\s(?:"[^"<]*"|[^<>"])*>(?:<\/(?:\w+:)?sheet>)?/g, (tag) =>
    others.includes(/\s\w+:id=["']([^"']*)/.exec(tag)?.[1] ?? "") ? "" : tag,
  );
}

const xmlOf = (part: Uint8Array = new Uint8Array()): string =>
  Buffer.from(part.buffer, part.byteOffset, part.length).toString("latin1");

async function readSheets(bytes: Buffer, file: string): Promise<Sheet[]> {
  const [{ unzipSync, zipSync }, { default: readWorkbook }] = await Promise.all([
    import("fflate"),
    import("read-excel-file/universal"),
  ]);
  try {
    let unpacked = 0;
    const measure = ({ originalSize }: { originalSize: number }): boolean => {
      checkBytes(file, (unpacked += originalSize), " once unpacked");
      return false;
    };
    unzipSync(bytes, { filter: measure });
    assertMemory(COPIES_HELD * unpacked, `Reading ${file}`);
    const parts = unzipSync(bytes, { filter: ({ name }) => /\.(?:xml|rels)$/i.test(name) });
    for (const [name, part] of Object.entries(parts)) {
      const xml = xmlOf(part);
      if (!xml.includes("sheetData")) continue;
      checkReach(file, xml);
      // The library takes an error such as #DIV/0! for an empty cell. As text it is a bad cell, as in CSV.
      // It also refuses an ISO time that has no date. No date is a metric, so those are text too.
      parts[name] = Buffer.from(xml.replace(/ t="[de]"/g, ' t="str"'), "latin1");
    }
    const listed = withoutOtherTabs(xmlOf(parts[WORKBOOK]), xmlOf(parts[RELATIONS]));
    parts[WORKBOOK] = Buffer.from(listed, "latin1");
    return await readWorkbook(zipSync(parts, { level: 0 }).buffer);
  } catch (cause) {
    if (cause instanceof FaultcastError) throw cause;
    throw new InputError(`${file} is a damaged workbook, or a zip archive of something else.`, { cause });
  }
}

/** The sheet that was asked for, or else the only one that looks like a table of modules. */
function chooseSheet(sheets: readonly Sheet[], { file, options }: Origin): Sheet {
  const filled = sheets.filter(({ data }) => data.length > 0);
  if (filled.length === 0) throw new InputError(`${file} is empty.`);
  if (filled.length === 1) return filled[0]!;
  const familiar = filled.filter(({ data }) =>
    data.slice(0, SAMPLE_ROWS).some((cells) => cells.map(valueText).filter(isFamiliarName).length > 1),
  );
  const chosen =
    options.sheet === undefined ? familiar : filled.filter(({ sheet }) => isNamed(sheet, options.sheet));
  if (chosen.length === 1) return chosen[0]!;
  const names = listNames(filled.map(({ sheet }) => quote(sheet)));
  throw new InputError(`${file} has the sheets ${names}. Name the one to read with --sheet.`);
}

export async function readXlsx(bytes: Buffer, origin: Origin): Promise<Table> {
  const sheets = await readSheets(bytes, origin.file);
  const { sheet, data } = chooseSheet(sheets, origin);
  const table = readGrid(data, origin);
  if (sheets.every((other) => other.sheet === sheet || other.data.length === 0)) return table;
  return {
    ...table,
    notes: [`read only the sheet ${quote(sheet)} (--sheet names another).`, ...table.notes],
  };
}
