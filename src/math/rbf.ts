import { mergeEqualRows } from "./equal-rows.js";
import { takeRows, zeros, type Matrix } from "./matrix.js";
import { roundUp, withWorkspace, type Kernels } from "./workspace.js";

const BLOCK = 16;
/** Squares of anything larger would overflow, and a row this far out is at kernel 0 anyway. */
const FARTHEST = 1e150;

/**
 * −γ‖a − b‖² is the dot product of [2γa, −γ‖a‖², 1] and [b, 1, −γ‖b‖²], so one matrix product gives every
 * exponent. Writes the rows from `start` up to `end` in the first form or in the second.
 */
function extend(
  { columns, data }: Matrix,
  start: number,
  end: number,
  gamma: number,
  first: boolean,
  into: Float64Array,
): void {
  const length = roundUp(columns + 2, 2);
  for (let i = start, at = 0; i < end; i++, at += length) {
    let square = 0;
    for (let j = 0; j < columns; j++) {
      const value = Math.max(-FARTHEST, Math.min(data[i * columns + j]!, FARTHEST));
      into[at + j] = first ? 2 * gamma * value : value;
      square += value * value;
    }
    into[at + columns] = first ? -gamma * square : 1;
    into[at + columns + 1] = first ? 1 : -gamma * square;
  }
}

type Room = Readonly<
  Record<"left" | "right" | "kernel" | "factors" | "product", Float64Array> &
    Record<"gamma" | "length" | "width", number>
> & { readonly kernels: Kernels };

/** Writes the kernel between a block of rows and the first `count` centres, an even number. Counts the rows. */
function fillKernel(
  { left, right, kernel, gamma, length, kernels }: Room,
  x: Matrix,
  start: number,
  count: number,
): number {
  const rows = Math.min(BLOCK, x.rows - start);
  extend(x, start, start + rows, gamma, true, left);
  kernels.multiplyTransposed({ a: left, rowsA: rows, b: right, rowsB: count, length, out: kernel });
  kernels.exponentiate({ values: kernel, length: rows * count });
  return rows;
}

/** Equal centres share a place, and so add up their weights. */
function addWeights({ factors, width }: Room, { rows, columns, data }: Matrix, places: Int32Array): void {
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) factors[i * width + places[j]!]! += data[i * columns + j]!;
  }
}

function withCentres(centres: Matrix, gamma: number, outputs: number, work: (room: Room) => void): void {
  const length = roundUp(centres.columns + 2, 2);
  const width = roundUp(centres.rows, 2);
  const layout = {
    left: [Float64Array, BLOCK * length],
    right: [Float64Array, width * length],
    kernel: [Float64Array, BLOCK * width],
    factors: [Float64Array, outputs * width],
    product: [Float64Array, BLOCK * outputs],
  } as const;
  withWorkspace(layout, (arrays, kernels) => {
    extend(centres, 0, centres.rows, gamma, false, arrays.right);
    work(Object.assign(arrays, { gamma, length, width, kernels }));
  });
}

function multiplyBlocks(room: Room, x: Matrix, into: Matrix): void {
  const { kernel, factors, product: out, width: length, kernels } = room;
  for (let start = 0; start < x.rows; start += BLOCK) {
    const rows = fillKernel(room, x, start, length);
    kernels.multiplyTransposed({ a: kernel, rowsA: rows, b: factors, rowsB: into.columns, length, out });
    into.data.set(out.subarray(0, rows * into.columns), start * into.columns);
  }
}

/**
 * K Wᵀ, where Kᵢⱼ = exp(−γ‖xᵢ − centreⱼ‖²). K is never held whole, so memory does not grow with `x`.
 * Metric tables repeat many rows, and each is worked out once.
 */
export function rbfTimes(x: Matrix, centres: Matrix, gamma: number, weights: Matrix): Matrix {
  const rows = mergeEqualRows(x);
  const columns = mergeEqualRows(centres);
  const result = zeros(rows.distinct.rows, weights.rows);
  withCentres(columns.distinct, gamma, weights.rows, (room) => {
    addWeights(room, weights, columns.places);
    multiplyBlocks(room, rows.distinct, result);
  });
  return takeRows(result, rows.places);
}

function writeTriangle(room: Room, x: Matrix, into: Matrix): void {
  for (let start = 0; start < x.rows; start += BLOCK) {
    const count = Math.min(start + BLOCK, room.width);
    const rows = fillKernel(room, x, start, count);
    for (let i = 0; i < rows; i++)
      into.data.set(room.kernel.subarray(i * count, i * count + start + i + 1), (start + i) * into.columns);
  }
}

/** Writes the lower triangle of the kernel of `x` with itself into the top left of `into`. */
export function writeRbfKernel(x: Matrix, gamma: number, into: Matrix): void {
  withCentres(x, gamma, 0, (room) => writeTriangle(room, x, into));
}
