export type TableRow = Readonly<Record<string, string | number | null>>;

export type PaperTable = {
  readonly title: string;
  readonly columns: readonly string[];
  /** How many of the first columns name a row. */
  readonly keys: number;
  /** Always computed. */
  readonly rows: readonly TableRow[];
  /** The paper's figures, in the order of `rows`; a cell that it lacks is absent. Null for a table of our own. */
  readonly published: readonly TableRow[] | null;
  /** Ours minus the paper's, for each cell where both are numbers. */
  readonly difference: readonly TableRow[] | null;
};

export type BesidePaper = { readonly ours: number; readonly published: number; readonly difference: number };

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
