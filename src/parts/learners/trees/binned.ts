import { visitColumns, type Matrix } from "../../../math/matrix.js";
import { ascendingOrder } from "../../../math/sort-order.js";
import { roundUp, withWorkspace, type Kernels } from "../../../math/workspace.js";

/** Training rows that the kernels have sorted and cut into bins, once for all the trees of an ensemble. */
export type Binned = {
  readonly x: Matrix;
  readonly y: Uint8Array;
  /** The rows' weights as given, and as the current tree sees them. */
  readonly given: Float64Array;
  readonly weights: Float64Array;
  /** Room for a list of rows. */
  readonly listed: Int32Array;
  /** The columns that the next node may split. If it is empty, every node may split them all. */
  readonly drawn: Int32Array;
  readonly kernels: Kernels;
};

/** `depth` is that of the deepest tree, and `drawn` is how many columns each node draws. */
export function withBinned<Result>(
  { x, y }: Pick<Binned, "x" | "y">,
  { depth, drawn = 0 }: { readonly depth: number; readonly drawn?: number },
  work: (binned: Binned) => Result,
): Result {
  const layout = {
    y: [Uint8Array, x.rows],
    given: [Float64Array, x.rows],
    weights: [Float64Array, roundUp(x.rows, 64)],
    listed: [Int32Array, x.rows],
    drawn: [Int32Array, drawn],
  } as const;
  const shape = { rowCount: x.rows, columnCount: x.columns, drawnColumnCount: drawn, depth };
  return withWorkspace(
    layout,
    (arrays, kernels) => {
      const { given: values, listed: order } = arrays;
      arrays.y.set(y);
      visitColumns(x, (own, column) => {
        values.set(own);
        order.set(ascendingOrder(own));
        kernels.cutColumn({ column, values, order });
      });
      return work(Object.assign(arrays, { x, kernels }));
    },
    (kernels, start, starts) =>
      kernels.placeTable({
        ...shape,
        y: starts.y,
        treeWeights: starts.weights,
        drawnColumns: starts.drawn,
        start,
      }),
  );
}
