import { InputError } from "../base/errors.js";
import { groupDigits } from "../base/text.js";
import { copyRow, type Indices, type Matrix } from "./matrix.js";
import { range } from "./vector.js";
import { roundUp, withWorkspace, type Kernels } from "./workspace.js";

/** For query i, entries i · k to i · k + k − 1, nearest first. Ties go to the earlier row. */
export type Neighbours = { readonly k: number; readonly rows: Int32Array };

/** Exact Euclidean search. Where there are fewer than k rows to find, it finds them all. */
export type NeighbourSearch = {
  readonly ofPoints: (points: Matrix, k: number) => Neighbours;
  /** The neighbours of some of the searched rows. A row is not its own neighbour. */
  readonly ofRows: (rows: Indices, k: number) => Neighbours;
};

/** On metrics that are all independent no tree can prune, and the search is quadratic. */
const MOST_ROWS = 200_000;
const MOST_NEIGHBOURS = 1000;
const LEAF = 24;
/** The smaller side of a split has at least this many rows, which bounds the number of nodes. */
const SMALLEST = 6;

type Tree = Readonly<
  Record<"points" | "boxes" | "query" | "distances", Float64Array> &
    Record<"nodes" | "order" | "found", Int32Array>
>;

/** Moves the rows at or below `threshold` to the front, and gives their end. */
function partition(
  { points, order }: Tree,
  width: number,
  start: number,
  end: number,
  column: number,
  threshold: number,
): number {
  let middle = start;
  for (let at = start; at < end; at++) {
    const row = order[at]!;
    order[at] = order[middle]!;
    order[middle] = row;
    middle += Number(points[row * width + column]! <= threshold);
  }
  return middle;
}

/** A k-d tree that splits the widest column at its mean. `kernels/neighbours.ts` describes the nodes. */
function buildTree(tree: Tree, width: number, kernels: Kernels): void {
  const { points, boxes, nodes, order } = tree;
  const bounds = boxes.subarray(-3 * width);
  nodes[1] = order.length;
  let count = 1;
  for (let node = 0; node < count; node++) {
    const start = nodes[4 * node]!;
    const end = nodes[4 * node + 1]!;
    kernels.boundRows(points.byteOffset, width, order.byteOffset + 4 * start, end - start, bounds.byteOffset);
    boxes.copyWithin(2 * node * width, boxes.length - 3 * width, boxes.length - width);
    if (end - start <= LEAF) continue;
    let widest = 0;
    for (let j = 1; j < width; j++) {
      if (bounds[width + j]! - bounds[j]! > bounds[width + widest]! - bounds[widest]!) widest = j;
    }
    let middle = (start + end) >> 1;
    // Equal rows are split in row order, so that a search can pass over the later ones.
    if (bounds[widest] === bounds[width + widest]) order.subarray(start, end).sort();
    else middle = partition(tree, width, start, end, widest, bounds[2 * width + widest]! / (end - start));
    middle = Math.max(start + SMALLEST, Math.min(middle, end - SMALLEST));
    nodes[4 * node + 2] = count;
    nodes.set([start, middle, 0, 0, middle, end], 4 * count);
    count += 2;
  }
  for (let node = count - 1; node >= 0; node--) {
    const left = nodes[4 * node + 2]!;
    let earliest = left === 0 ? order.length : Math.min(nodes[4 * left + 3]!, nodes[4 * left + 7]!);
    for (let at = nodes[4 * node]!; left === 0 && at < nodes[4 * node + 1]!; at++)
      earliest = Math.min(earliest, order[at]!);
    nodes[4 * node + 3] = earliest;
  }
}

function packPoints(x: Matrix, { points, order, query }: Tree): void {
  for (let i = 0; i < x.rows; i++) copyRow(x, order[i]!, points, i * query.length);
}

/** With `own`, the listed rows are the tree's, and each passes over itself. */
function findAll(
  tree: Tree,
  kernels: Kernels,
  from: Matrix,
  listed: Indices,
  wanted: number,
  own: boolean,
): Neighbours {
  const { nodes, boxes, points, order, query, found, distances } = tree;
  const k = Math.max(0, Math.min(wanted, MOST_NEIGHBOURS));
  const rows = new Int32Array(listed.length * k);
  for (let i = 0; i < listed.length && k > 0; i++) {
    copyRow(from, listed[i]!, query, 0);
    kernels.findNearest(
      nodes.byteOffset,
      boxes.byteOffset,
      points.byteOffset,
      order.byteOffset,
      query.length,
      query.byteOffset,
      own ? listed[i]! : -1,
      k,
      found.byteOffset,
      distances.byteOffset,
    );
    for (let place = 0; place < k; place++) rows[i * k + place] = found[place]!;
  }
  return { k, rows };
}

export function withNeighbours<Result>(x: Matrix, work: (search: NeighbourSearch) => Result): Result {
  if (x.rows > MOST_ROWS) {
    throw new InputError(
      `This method searches for exact neighbours among at most ${groupDigits(MOST_ROWS)} rows, and has ` +
        `${groupDigits(x.rows)}. Use fewer source rows, or another method.`,
    );
  }
  const width = roundUp(x.columns, 2);
  const mostNodes = 2 * Math.ceil(x.rows / SMALLEST) + 1;
  const layout = {
    points: [Float64Array, (x.rows + 1) * width],
    boxes: [Float64Array, (2 * mostNodes + 3) * width],
    query: [Float64Array, width],
    distances: [Float64Array, MOST_NEIGHBOURS],
    nodes: [Int32Array, 4 * mostNodes],
    order: [Int32Array, x.rows],
    found: [Int32Array, MOST_NEIGHBOURS],
  } as const;
  return withWorkspace(layout, (arrays, kernels) => {
    arrays.order.set(range(x.rows));
    packPoints(x, arrays);
    buildTree(arrays, width, kernels);
    // A leaf's points are read together, so they are laid out together.
    packPoints(x, arrays);
    return work({
      ofPoints: (from, k) => findAll(arrays, kernels, from, range(from.rows), Math.min(k, x.rows), false),
      ofRows: (rows, k) => findAll(arrays, kernels, x, rows, Math.min(k, x.rows - 1), true),
    });
  });
}
