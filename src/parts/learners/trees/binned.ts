import { column, type Matrix } from "../../../math/matrix.js";
import { ascendingOrder } from "../../../math/sort-order.js";
import { roundUp, withWorkspace, type Kernels } from "../../../math/workspace.js";

/**
 * Training rows, sorted and cut into bins once for all the trees of an ensemble, with room to grow them.
 * `histograms.ts`, `splits.ts` and `row-sets.ts` in `kernels/` describe the arrays.
 */
export type Binned = Readonly<
  Record<"given" | "weights" | "histograms" | "found", Float64Array> &
    Record<"sets" | "listed" | "sorted", Int32Array>
> & {
  readonly x: Matrix;
  readonly y: Uint8Array;
  /** Column by column, each row's bin, less 128. */
  readonly codes: Int8Array;
  readonly slots: Uint16Array;
  readonly edges: Uint32Array;
  readonly allowed: Uint8Array;
  readonly pairs: number;
  readonly bins: number;
  /** The length of a set of rows, in words of 64 bits. */
  readonly words: number;
  readonly kernels: Kernels;
};

/** Splits are exact with any number of bins. This one balances scanning bins against scanning inside them. */
function binCount(rows: number): number {
  return Math.min(256, Math.max(4, Math.round(1.4 * Math.sqrt(rows))));
}

/** Where `edges` holds the start of a bin. Its end comes next. */
export function edgeOf({ bins }: Binned, j: number, bin: number): number {
  return 4 * ((j >> 1) * bins + bin) + 2 * (j & 1);
}

function listEntries({ y, sorted }: Binned, j: number, values: Float64Array): Int32Array {
  const order = ascendingOrder(values);
  const entries = sorted.subarray(j * order.length, (j + 1) * order.length);
  for (let at = 0, below = -Infinity; at < order.length; at++) {
    const row = order[at]!;
    entries[at] = 4 * row + 2 * Number(values[row]! > below) + y[row]!;
    below = values[row]!;
  }
  return entries;
}

/** Cuts a column into bins of about equal size. Equal values share a bin, and spare bins stay empty. */
function cutColumn(binned: Binned, j: number): void {
  const { x, bins, words, codes, edges } = binned;
  const values = column(x, j);
  const entries = listEntries(binned, j, values);
  for (let bin = 0, start = 0; bin < bins; bin++) {
    let end = start + Math.ceil((x.rows - start) / (bins - bin));
    while (end < x.rows && (entries[end]! & 2) === 0) end++;
    for (let at = start; at < end; at++) codes[64 * words * j + (entries[at]! >> 2)] = bin - 128;
    const divisible = end > start && values[entries[start]! >> 2]! < values[entries[end - 1]! >> 2]!;
    edges[edgeOf(binned, j, bin)] = entries.byteOffset + 4 * (divisible ? start : end);
    edges[edgeOf(binned, j, bin) + 1] = entries.byteOffset + 4 * end;
    start = end;
  }
}

/** The column that pads an odd number of them collects weights that nothing reads. */
function fillSlots({ x, y, pairs, words, codes, slots }: Binned): void {
  for (let i = 0; i < x.rows; i++) {
    for (let j = 0; j < 2 * pairs; j++) {
      const bin = j < x.columns ? codes[64 * words * j + i]! + 128 : 0;
      slots[2 * pairs * i + j] = 8 * (4 * bin + 2 * y[i]! + (j & 1));
    }
  }
}

export function withBinned<Result>(
  x: Matrix,
  y: Uint8Array,
  depth: number,
  work: (binned: Binned) => Result,
): Result {
  const { rows, columns } = x;
  const pairs = roundUp(columns, 2) / 2;
  const bins = binCount(rows);
  const words = roundUp(rows, 64) / 64;
  // The root, and then the two children on each level.
  const nodes = 2 * depth + 1;
  const layout = {
    // The rows' weights as given, and as the current tree sees them.
    given: [Float64Array, rows],
    weights: [Float64Array, 64 * words],
    histograms: [Float64Array, nodes * 4 * pairs * bins],
    found: [Float64Array, 3],
    // One more, at the end, for the learner's own use.
    sets: [Int32Array, (nodes + 1) * 2 * words],
    listed: [Int32Array, rows],
    sorted: [Int32Array, rows * columns],
    codes: [Int8Array, 64 * words * columns],
    slots: [Uint16Array, rows * 2 * pairs],
    edges: [Uint32Array, 4 * pairs * bins],
    allowed: [Uint8Array, pairs],
  } as const;
  return withWorkspace(layout, (arrays, kernels) => {
    const binned = Object.assign(arrays, { x, y, pairs, bins, words, kernels });
    for (let j = 0; j < columns; j++) cutColumn(binned, j);
    fillSlots(binned);
    return work(binned);
  });
}
