import { sliceRows, type Matrix } from "../../../math/matrix.js";
import { sum } from "../../../math/vector.js";
import { roundUp, withWorkspace, type Kernels } from "../../../math/workspace.js";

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

type Scoring = Readonly<Record<"nodes" | "values" | "block" | "keys" | "sums", Float64Array>>;

/** Lays the trees out one after another, as `kernels/leaves.ts` describes. */
function packTrees(trees: readonly Tree[], { nodes, values, keys, sums }: Scoring): void {
  const addresses = new Uint32Array(nodes.buffer, 0, 2 * nodes.length);
  const keysAt = keys.byteOffset;
  let root = 0;
  for (const { column, threshold, left, value } of trees) {
    for (let node = 0; node < left.length; node++) {
      const at = root + node;
      nodes[2 * at] = left[node] === 0 ? Infinity : threshold[node]!;
      addresses[4 * at + 2] = keysAt + 8 * sums.length * column[node]!;
      addresses[4 * at + 3] = 16 * (root + (left[node]! || node));
      values[at] = value[node]!;
    }
    root += left.length;
  }
}

function sumBlock(trees: readonly Tree[], x: Matrix, scoring: Scoring, kernels: Kernels): Float64Array {
  const { values, block, keys, sums } = scoring;
  block.set(x.data);
  for (let j = 0; j < x.columns; j++)
    kernels.makeKeys(
      block.byteOffset + 8 * j,
      8 * x.columns,
      x.rows,
      keys.byteOffset + 8 * sums.length * j,
      8,
    );
  sums.fill(0);
  let root = 0;
  for (const { depth, left } of trees) {
    kernels.addLeaves(
      root,
      Math.min(depth, left.length),
      values.byteOffset,
      roundUp(x.rows, 4),
      sums.byteOffset,
    );
    root += 16 * left.length;
  }
  return sums.subarray(0, x.rows);
}

const countNodes = ({ left }: Tree): number => left.length;

/** Each row's sum of leaf values. */
export function sumLeaves(trees: readonly Tree[], x: Matrix): Float64Array {
  const result = new Float64Array(x.rows);
  const count = sum(trees.map(countNodes));
  const layout = {
    nodes: [Float64Array, 2 * count], // First, so that they start at address 0.
    values: [Float64Array, count],
    block: [Float64Array, BLOCK * x.columns],
    keys: [Float64Array, BLOCK * x.columns],
    sums: [Float64Array, BLOCK],
  } as const;
  withWorkspace(layout, (scoring, kernels) => {
    packTrees(trees, scoring);
    kernels.makeKeys(0, 16, count, 0, 16);
    for (let start = 0; start < x.rows; start += BLOCK)
      result.set(
        sumBlock(trees, sliceRows(x, start, Math.min(start + BLOCK, x.rows)), scoring, kernels),
        start,
      );
  });
  return result;
}
