import { sliceRows, type Matrix } from "../../../math/matrix.js";
import { sum } from "../../../math/vector.js";
import { withWorkspace } from "../../../math/workspace.js";

/** Node 0 is the root. A row goes right when its value is above the threshold. */
export type Tree = {
  readonly depth: number;
  readonly column: readonly number[];
  readonly threshold: readonly number[];
  /** The left child, which the right one follows. A leaf has 0. */
  readonly left: readonly number[];
  readonly value: readonly number[];
};

export function scaleLeaves({ depth, column, threshold, left, value }: Tree, factor: number): Tree {
  const scaled: number[] = [];
  for (const own of value) scaled.push(own * factor);
  return { depth, column, threshold, left, value: scaled };
}

/** Rows are scored in blocks, which stay in the cache while every tree passes. A power of 2 would make columns collide there. */
const BLOCK = 280;

/** Each row's sum of leaf values. */
export function sumLeaves(trees: readonly Tree[], x: Matrix): Float64Array {
  const sizes = trees.map(({ left }) => left.length);
  const largest = Math.max(0, ...sizes);
  const layout = {
    column: [Int32Array, largest],
    threshold: [Float64Array, largest],
    left: [Int32Array, largest],
    value: [Float64Array, largest],
    block: [Float64Array, BLOCK * x.columns],
    out: [Float64Array, BLOCK],
  } as const;
  const shape = { trees: trees.length, nodes: sum(sizes), columnCount: x.columns, blockRows: BLOCK };
  return withWorkspace(
    layout,
    ({ column, threshold, left, value, block, out }, kernels) => {
      for (const tree of trees) {
        column.set(tree.column);
        threshold.set(tree.threshold);
        left.set(tree.left);
        value.set(tree.value);
        kernels.addTree({ column, threshold, left, value, count: tree.left.length, depth: tree.depth });
      }
      const sums = new Float64Array(x.rows);
      for (let start = 0; start < x.rows; start += BLOCK) {
        const { rows, data } = sliceRows(x, start, Math.min(start + BLOCK, x.rows));
        block.set(data);
        kernels.sumLeaves({ x: block, rows, out });
        sums.set(out.subarray(0, rows), start);
      }
      return sums;
    },
    (kernels, start) => kernels.placeTrees({ ...shape, start }),
  );
}
