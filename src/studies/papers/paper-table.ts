import type { BesidePaper, PaperTable, TableRow } from "./reproduce-result.js";

export type Cells = readonly (TableRow[string] | undefined)[];

export type PublishedTable = {
  readonly title: string;
  readonly keys: number;
  /** Separated by spaces. */
  readonly columns: string;
  /** Absent for a table of our own. */
  readonly rows?: readonly Cells[];
};

function subtract(ours: Cells, theirs: Cells, keys: number): Cells {
  return ours.map((cell, j) => {
    const other = theirs[j];
    return j < keys ? cell : typeof cell === "number" && typeof other === "number" ? cell - other : undefined;
  });
}

/** Our rows, each with the published row that has the same keys, and their difference. */
export function paperTable({ title, keys, ...table }: PublishedTable, ours: readonly Cells[]): PaperTable {
  const columns = table.columns.split(" ");
  const named = (cells: Cells): TableRow =>
    Object.fromEntries(cells.flatMap((cell, j) => (cell === undefined ? [] : [[columns[j]!, cell]])));
  const twinOf = (row: Cells): Cells =>
    table.rows?.find((other) => row.slice(0, keys).every((key, j) => key === other[j])) ?? row.slice(0, keys);
  return {
    title,
    columns,
    keys,
    rows: ours.map(named),
    published: table.rows ? ours.map(twinOf).map(named) : null,
    difference: table.rows ? ours.map((row) => named(subtract(row, twinOf(row), keys))) : null,
  };
}

export function besidePaper(ours: number, published: number): BesidePaper {
  return { ours, published, difference: ours - published };
}
