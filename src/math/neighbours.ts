import { InputError } from "../base/errors.js";
import { groupDigits } from "../base/text.js";
import { copyRow, type Indices, type Matrix } from "./matrix.js";
import { packRows } from "./multiply.js";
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

type Search = Readonly<Record<"point" | "outDistances", Float64Array> & { outRows: Int32Array }>;

/** With `own`, the listed rows are the tree's, and each passes over itself. */
function findAll(
  { point, outRows, outDistances }: Search,
  kernels: Kernels,
  from: Matrix,
  listed: Indices,
  wanted: number,
  own: boolean,
): Neighbours {
  const k = Math.max(0, Math.min(wanted, MOST_NEIGHBOURS));
  const rows = new Int32Array(listed.length * k);
  for (let i = 0; i < listed.length && k > 0; i++) {
    copyRow(from, listed[i]!, point, 0);
    kernels.findNearest({ point, skip: own ? listed[i]! : -1, k, outRows, outDistances });
    for (let place = 0; place < k; place++) rows[i * k + place] = outRows[place]!;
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
  const layout = {
    x: [Float64Array, x.rows * width],
    point: [Float64Array, width],
    outDistances: [Float64Array, MOST_NEIGHBOURS],
    outRows: [Int32Array, MOST_NEIGHBOURS],
  } as const;
  return withWorkspace(
    layout,
    (arrays, kernels) => {
      packRows(x, arrays.x, width);
      kernels.buildSearchTree(arrays);
      return work({
        ofPoints: (from, k) => findAll(arrays, kernels, from, range(from.rows), Math.min(k, x.rows), false),
        ofRows: (rows, k) => findAll(arrays, kernels, x, rows, Math.min(k, x.rows - 1), true),
      });
    },
    (kernels, start) => kernels.placeSearchTree({ rows: x.rows, width, start }),
  );
}
