import { zeros, type Matrix } from "./matrix.js";

export type Range = { readonly low: number; readonly high: number };

/** Maps a value to (value − shift) / scale. */
export type Scaling = { readonly shift: number; readonly scale: number };

export function columnRanges({ rows, columns, data }: Matrix): Range[] {
  const low = data.slice(0, columns);
  const high = data.slice(0, columns);
  for (let i = 1; i < rows; i++) {
    for (let j = 0; j < columns; j++) {
      const value = data[i * columns + j]!;
      if (value < low[j]!) low[j] = value;
      if (value > high[j]!) high[j] = value;
    }
  }
  return Array.from(low, (_, j) => ({ low: low[j]!, high: high[j]! }));
}

function addOffsets({ rows, columns, data }: Matrix, origin: Float64Array, totals: Float64Array): void {
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) totals[j]! += data[i * columns + j]! - origin[j]!;
  }
}

/** Over the rows of all tables. Summed as offsets from the first row, so that the mean of a constant column is exact. */
export function columnMeans(x: Matrix | readonly Matrix[]): Float64Array {
  const tables = [x].flat();
  const { columns, data: origin } = tables[0]!;
  const totals = new Float64Array(columns);
  for (const table of tables) addOffsets(table, origin, totals);
  const rows = tables.reduce((total, table) => total + table.rows, 0);
  return totals.map((total, j) => origin[j]! + total / rows);
}

/** Each column's mean and population deviation. A constant column gets a scale of 1, and so maps to 0. */
export function standardScalings(x: Matrix): Scaling[] {
  const { rows, columns, data } = x;
  const means = columnMeans(x);
  const squares = new Float64Array(columns);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) squares[j]! += (data[i * columns + j]! - means[j]!) ** 2;
  }
  return Array.from(means, (shift, j) => ({ shift, scale: Math.sqrt(squares[j]! / rows) || 1 }));
}

export function rescale(scalings: readonly Scaling[], { rows, columns, data }: Matrix): Matrix {
  const shifts = Float64Array.from(scalings, ({ shift }) => shift);
  const scales = Float64Array.from(scalings, ({ scale }) => scale);
  const result = zeros(rows, columns);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) {
      result.data[i * columns + j] = (data[i * columns + j]! - shifts[j]!) / scales[j]!;
    }
  }
  return result;
}

/**
 * For each row, how many of its values lie within the ranges, bounds included.
 *
 * Ryu and Baik, section 4.3, Eq. (1), times the number of metrics:
 *
 *     s = Σⱼ [lowⱼ ≤ aⱼ ≤ highⱼ]
 *
 * @example
 * countInside(fromRows([[2, 9]]), [{ low: 0, high: 2 }, { low: 0, high: 5 }]); // [1]
 */
export function countInside({ rows, columns, data }: Matrix, ranges: readonly Range[]): Int32Array {
  const lows = Float64Array.from(ranges, ({ low }) => low);
  const highs = Float64Array.from(ranges, ({ high }) => high);
  const counts = new Int32Array(rows);
  for (let i = 0; i < rows; i++) {
    let inside = 0;
    for (let j = 0; j < columns; j++) {
      const value = data[i * columns + j]!;
      inside += Number(lows[j]! <= value) & Number(value <= highs[j]!);
    }
    counts[i] = inside;
  }
  return counts;
}
