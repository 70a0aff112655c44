import { checkUnpackedCells } from "../limits.js";
import { ColumnBuilder, finishTable, valueText } from "./column-builder.js";
import { acceptHeader, findHeader, SAMPLE_ROWS } from "./header.js";
import type { Origin, Table } from "./table.js";

/** Rows of typed cells with a header somewhere near the top, as a sheet holds them. */
export type Grid = readonly (readonly unknown[])[];

const isFilled = (cell: unknown): boolean => typeof cell === "number" || valueText(cell).trim() !== "";

export function readGrid(grid: Grid, origin: Origin): Table {
  const filled = [...grid.keys()].filter((i) => grid[i]!.some(isFilled));
  const width = filled.reduce((most, i) => Math.max(most, grid[i]!.findLastIndex(isFilled) + 1), 0);
  checkUnpackedCells(origin.file, filled.length, width);
  const sample = filled.slice(0, SAMPLE_ROWS).map((i) => grid[i]!.map((cell) => valueText(cell).trim()));
  const header = findHeader(sample);
  const notes = acceptHeader(origin.file, sample, header);
  const body = filled.slice(header.index + 1);
  const columns = Array.from({ length: width }, (_, j) => {
    const column = new ColumnBuilder(sample[header.index]![j] ?? "", body.length, origin.options);
    body.forEach((i, row) => column.setValue(row, grid[i]![j]));
    return column;
  });
  const place = (row: number): string => `row ${body[row]! + 1}`;
  return finishTable(origin, { rows: body.length, columns, place, notes }, "a point is decimal");
}
