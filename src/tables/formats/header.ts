import { InputError } from "../../base/errors.js";
import { count } from "../../base/text.js";
import { isNumber } from "./numbers.js";
import { isMissing, quote } from "./table.js";

/** How many rows from the top, empty ones aside, are searched for the header. */
export const SAMPLE_ROWS = 40;

type Rows = readonly (readonly string[])[];

export type Header = {
  /** Its place in the sample. */
  readonly index: number;
  /** How many columns of numbers it names, of how many, and how many names it has in all. */
  readonly named: number;
  readonly numeric: number;
  readonly names: number;
};

export function byFit(a: Header, b: Header): number {
  return b.named - a.named || b.names - a.names;
}

/** The header is the first row that puts the most distinct names above columns of numbers. */
export function findHeader(sample: Rows): Header {
  const numeric = new Set<number>();
  for (const cells of sample.slice(sample.length >> 1)) {
    cells.forEach((cell, j) => {
      if (!numeric.has(j) && isNumber(cell)) numeric.add(j);
    });
  }
  const isName = (cell: string): boolean => !isNumber(cell) && !isMissing(cell);
  const candidates = sample.map((cells, index) => ({
    index,
    named: new Set(cells.filter((cell, j) => numeric.has(j) && isName(cell))).size,
    numeric: numeric.size,
    // Without numbers to go by, a row of data must not outdo a header that has an unnamed column.
    names: Math.min(cells.filter(isName).length, numeric.size > 0 ? Infinity : Math.max(2, cells.length - 1)),
  }));
  return candidates.sort(byFit)[0] ?? { index: 0, named: 0, numeric: 0, names: 0 };
}

/** Checks that the header is one, and gives the note on what stood above it. */
export function acceptHeader(file: string, sample: Rows, { index, named, numeric }: Header): string[] {
  if (sample.length === 0) throw new InputError(`${file} is empty.`);
  const above = sample.slice(0, index);
  const isData = (cells: readonly string[]): boolean => cells.filter(isNumber).length >= Math.max(numeric, 2);
  if ((numeric > 0 && named === 0) || above.some(isData)) {
    throw new InputError(
      `${file} has no header above its numbers. Columns match by name, so add a row of names.`,
    );
  }
  if (index === 0) return [];
  const first = above[0]!.filter((cell) => cell !== "").join(" ");
  return [`skipped ${count(index, "row")} above the header, starting with ${quote(first)}.`];
}
