import { InputError } from "../base/errors.js";
import { assertMemory } from "../base/memory.js";
import { groupDigits } from "../base/text.js";

export const MAX_BYTES = 500_000_000;
export const MAX_COLUMNS = 10_000;

export class LimitError extends InputError {}

export function checkBytes(file: string, bytes: number, state: "" | " once unpacked" = ""): void {
  if (bytes <= MAX_BYTES) return;
  throw new LimitError(`${file} is over the limit of ${MAX_BYTES / 1e6} MB for a table${state}.`);
}

export function checkColumns(file: string, columns: number): void {
  if (columns <= MAX_COLUMNS) return;
  throw new LimitError(`${file} is over the limit of ${groupDigits(MAX_COLUMNS)} columns for a table.`);
}

/** A cell is held twice, by column and in the matrix, and a row has a name and a label. */
export function checkMemory(file: string, rows: number, columns: number): void {
  assertMemory(rows * (2 * columns * Float64Array.BYTES_PER_ELEMENT + 48), `Reading ${file}`);
}

/** For formats that leave cells out, where a small file can stand for a huge table. */
export function checkUnpackedCells(file: string, rows: number, columns: number): void {
  checkColumns(file, columns);
  checkBytes(file, rows * columns * Float64Array.BYTES_PER_ELEMENT, " once unpacked");
}
