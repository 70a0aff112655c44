import { printable } from "../base/printable.js";

export type CsvCell = string | number | boolean | null | undefined;

/** A spreadsheet takes text that starts like this for a formula, also after spaces and in full-width forms. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]/;
const NEEDS_QUOTES = /[",;]|^[\s']|\s$/;
/** Most text is printable ASCII that starts with a word, which one test can clear. */
const UNUSUAL = /[^ !$-~]|^\W| $/;
const SEPARATOR = /[,;]/;
const CHUNK_LENGTH = 1 << 15;

function formatText(cell: string): string {
  if (!UNUSUAL.test(cell)) return SEPARATOR.test(cell) ? `"${cell}"` : cell;
  // CSV is often printed to a terminal, so control codes are spelled out here too.
  const shown = printable(cell);
  const text = FORMULA_START.test(shown) ? `'${shown}` : shown;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function formatCell(cell: CsvCell): string {
  if (typeof cell === "string") return formatText(cell);
  return cell === null || cell === undefined || Number.isNaN(cell) ? "" : `${cell}`;
}

function formatRow(cells: readonly CsvCell[]): string {
  let line = formatCell(cells[0]);
  for (let j = 1; j < cells.length; j++) line += `,${formatCell(cells[j])}`;
  return `${line}\n`;
}

/**
 * A table as pieces of CSV text. Text that would start a formula gets an apostrophe before it, so pass
 * numbers as numbers: -1 stays as it is, while "-1" does not.
 */
export function* csvChunks(header: readonly string[], rows: Iterable<readonly CsvCell[]>): Iterable<string> {
  let chunk = formatRow(header);
  for (const cells of rows) {
    chunk += formatRow(cells);
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}
