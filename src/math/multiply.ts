import { row, type Matrix } from "./matrix.js";
import { roundUp, withWorkspace } from "./workspace.js";

/** Copies the rows to where each has `width` values. */
export function packRows(x: Matrix, into: Float64Array, width: number): void {
  for (let i = 0; i < x.rows; i++) into.set(row(x, i), i * width);
}

/** A Bᵀ: the dot product of every row of `a` with every row of `b`. */
export function multiplyTransposed(a: Matrix, b: Matrix): Matrix {
  if (a.columns !== b.columns)
    throw new RangeError(`Cannot multiply rows of ${a.columns} and ${b.columns} values.`);
  const width = roundUp(a.columns, 2);
  const layout = {
    left: [Float64Array, a.rows * width],
    right: [Float64Array, b.rows * width],
    product: [Float64Array, a.rows * b.rows],
  } as const;
  return withWorkspace(layout, ({ left, right, product }, kernels) => {
    packRows(a, left, width);
    packRows(b, right, width);
    kernels.multiplyTransposed({
      a: left,
      rowsA: a.rows,
      b: right,
      rowsB: b.rows,
      length: width,
      out: product,
    });
    return { rows: a.rows, columns: b.rows, data: product.slice() };
  });
}
