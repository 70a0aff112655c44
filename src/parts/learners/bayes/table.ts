import type { Matrix } from "../../../math/matrix.js";
import { roundUp, withWorkspace, type Kernels } from "../../../math/workspace.js";
import { roundColumns, type Levels } from "./rounding.js";

export const MOST_GROUPS = 8;

/** Rows rounded once for any number of weighted fits. Nothing here depends on the weights. */
export type BayesTable = {
  readonly rows: number;
  readonly columns: readonly Levels[];
  /** Each column's median. `cells` holds the rounded values less this, which keeps sums of squares precise. */
  readonly origins: readonly number[];
  /** The number of columns, padded for the kernels. */
  readonly width: number;
  readonly cells: Float64Array;
  /** For each group of rows, a row of weighted sums and a row of weighted squares. */
  readonly moments: Float64Array;
  /** The same for the rows that are leaving each group, which `listed` names. */
  readonly leaving: Float64Array;
  readonly listed: Int32Array;
  /** The last call on each row: 1 for defective, −1 for clean. */
  readonly calls: Float64Array;
  /** Each training row's group and base weight. */
  readonly groupOf: Uint8Array;
  readonly bases: Float64Array;
  readonly squareFactors: Float64Array;
  readonly linearFactors: Float64Array;
  /** Each row's estimated log-odds, and how far from the truth that may be. */
  readonly odds: Float64Array;
  readonly doubts: Float64Array;
  readonly kernels: Kernels;
};

function writeCells(
  { values, starts, order }: Levels,
  origin: number,
  cells: Float64Array,
  width: number,
  j: number,
): void {
  for (let level = 0; level < values.length; level++) {
    for (let at = starts[level]!; at < starts[level + 1]!; at++)
      cells[order[at]! * width + j] = values[level]! - origin;
  }
}

/** The first `trainingRows` rows are learnt from, and any others are only classified. */
export function withBayesTable<Result>(
  x: Matrix,
  trainingRows: number,
  work: (table: BayesTable) => Result,
): Result {
  const columns = roundColumns(x, { trainingRows });
  const origins = columns.map(
    ({ values, starts }) => values[starts.findLastIndex((start) => start <= (x.rows - 1) / 2)]!,
  );
  const width = roundUp(x.columns, 2);
  const layout = {
    cells: [Float64Array, roundUp(x.rows, 4) * width],
    moments: [Float64Array, MOST_GROUPS * 2 * width],
    leaving: [Float64Array, MOST_GROUPS * 2 * width],
    listed: [Int32Array, x.rows],
    calls: [Float64Array, x.rows],
    groupOf: [Uint8Array, trainingRows],
    bases: [Float64Array, trainingRows],
    squareFactors: [Float64Array, width],
    linearFactors: [Float64Array, width],
    odds: [Float64Array, roundUp(x.rows, 4)],
    doubts: [Float64Array, x.rows],
  } as const;
  return withWorkspace(layout, (arrays, kernels) => {
    columns.forEach((levels, j) => writeCells(levels, origins[j]!, arrays.cells, width, j));
    return work(Object.assign(arrays, { rows: x.rows, columns, origins, width, kernels }));
  });
}
