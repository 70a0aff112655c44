/** A dense matrix, stored row by row. */
export type Matrix = {
  readonly rows: number;
  readonly columns: number;
  readonly data: Float64Array;
};

export type Indices = ArrayLike<number>;

export function zeros(rows: number, columns: number): Matrix {
  return { rows, columns, data: new Float64Array(rows * columns) };
}

export function fromRows(rows: readonly ArrayLike<number>[]): Matrix {
  const x = zeros(rows.length, rows[0]?.length ?? 0);
  for (let i = 0; i < rows.length; i++) {
    if (rows[i]!.length !== x.columns) {
      throw new RangeError(`Row ${i} has ${rows[i]!.length} values, but row 0 has ${x.columns}.`);
    }
    x.data.set(rows[i]!, i * x.columns);
  }
  return x;
}

export function fromColumns(columns: readonly ArrayLike<number>[]): Matrix {
  return transpose(fromRows(columns));
}

export function toRows(x: Matrix): number[][] {
  const rows: number[][] = [];
  for (let i = 0; i < x.rows; i++) {
    const values: number[] = [];
    for (let j = 0; j < x.columns; j++) values.push(x.data[i * x.columns + j]!);
    rows.push(values);
  }
  return rows;
}

/** A view of row `i`, which shares the matrix's memory. */
export function row({ columns, data }: Matrix, i: number): Float64Array {
  return data.subarray(i * columns, (i + 1) * columns);
}

/** Copies row `i` to `into` from `at` on. For short rows this beats making a view. */
export function copyRow({ columns, data }: Matrix, i: number, into: Float64Array, at: number): void {
  for (let j = 0; j < columns; j++) into[at + j] = data[i * columns + j]!;
}

/** A copy of column `j`. */
export function column({ rows, columns, data }: Matrix, j: number): Float64Array {
  const values = new Float64Array(rows);
  for (let i = 0; i < rows; i++) values[i] = data[i * columns + j]!;
  return values;
}

export function transpose({ rows, columns, data }: Matrix): Matrix {
  const result = new Float64Array(data.length);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) result[j * rows + i] = data[i * columns + j]!;
  }
  return { rows: columns, columns: rows, data: result };
}

/** A view of the rows from `start` up to `end`, which shares the matrix's memory. */
export function sliceRows({ columns, data }: Matrix, start: number, end: number): Matrix {
  return { rows: end - start, columns, data: data.subarray(start * columns, end * columns) };
}

export function takeRows(x: Matrix, rows: Indices): Matrix {
  const result = zeros(rows.length, x.columns);
  for (let i = 0; i < rows.length; i++) copyRow(x, rows[i]!, result.data, i * x.columns);
  return result;
}

export function takeColumns({ rows, columns, data }: Matrix, wanted: Indices): Matrix {
  const picked = Int32Array.from(wanted);
  const width = picked.length;
  const result = new Float64Array(rows * width);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < width; j++) result[i * width + j] = data[i * columns + picked[j]!]!;
  }
  return { rows, columns: width, data: result };
}

export function stackRows(parts: readonly Matrix[]): Matrix {
  if (parts.length === 1) return parts[0]!;
  const rows = parts.reduce((total, part) => total + part.rows, 0);
  const result = zeros(rows, parts[0]?.columns ?? 0);
  let offset = 0;
  for (const { columns, data } of parts) {
    if (columns !== result.columns) {
      throw new RangeError(`Cannot stack ${columns} columns under ${result.columns}.`);
    }
    result.data.set(data, offset);
    offset += data.length;
  }
  return result;
}

function pasteColumns(part: Matrix, { columns, data }: Matrix, first: number): void {
  for (let i = 0; i < part.rows; i++) copyRow(part, i, data, i * columns + first);
}

export function joinColumns(parts: readonly Matrix[]): Matrix {
  const width = parts.reduce((total, part) => total + part.columns, 0);
  const result = zeros(parts[0]?.rows ?? 0, width);
  let offset = 0;
  for (const part of parts) {
    if (part.rows !== result.rows)
      throw new RangeError(`Cannot join ${part.rows} rows beside ${result.rows}.`);
    pasteColumns(part, result, offset);
    offset += part.columns;
  }
  return result;
}

/** Columns are copied out and back a few at a time, since one pass down a long table costs the same for them all. */
const COLUMNS_TOGETHER = 8;

function copyColumnsOut({ rows, columns, data }: Matrix, first: number, into: Matrix): void {
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < into.rows; j++) into.data[j * rows + i] = data[i * columns + first + j]!;
  }
}

function copyColumnsIn({ rows, columns, data }: Matrix, first: number, from: Matrix): void {
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < from.rows; j++) data[i * columns + first + j] = from.data[j * rows + i]!;
  }
}

/** Shows `visit` a copy of each column, which it may change but not keep. The changed columns go `into` a matrix, if given. */
export function visitColumns(
  x: Matrix,
  visit: (values: Float64Array, j: number) => void,
  into?: Matrix,
): void {
  const room = zeros(Math.min(COLUMNS_TOGETHER, x.columns), x.rows);
  for (let first = 0; first < x.columns; first += room.rows) {
    const part = sliceRows(room, 0, Math.min(room.rows, x.columns - first));
    copyColumnsOut(x, first, part);
    for (let j = 0; j < part.rows; j++) visit(row(part, j), first + j);
    if (into) copyColumnsIn(into, first, part);
  }
}

/** Replaces each column with what `transform` makes of such a copy. */
export function mapColumns(
  x: Matrix,
  transform: (values: Float64Array, j: number) => ArrayLike<number>,
): Matrix {
  const result = zeros(x.rows, x.columns);
  visitColumns(x, (values, j) => values.set(transform(values, j)), result);
  return result;
}
