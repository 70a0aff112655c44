// Logistic regression on many rows. The Hessian costs several times what the gradient does, and a sample of the rows
// gives nearly the same one. So Newton's method runs on a sample, and only the gradient is taken over all rows.
import type { InParts, LogisticProblem } from "./logistic.js";
import { copyRow, sliceRows, zeros } from "./matrix.js";
import { dot, sum } from "./vector.js";
import { roundUp, withWorkspace, type Kernels } from "./workspace.js";

/** A sample has this many rows for each column, and at least so many. */
const [ROWS_PER_COLUMN, FEWEST_SAMPLED] = [30, 1500];
/** Sampling pays from this many times the sample's rows. */
const TALL = 4;

/** Evenly spaced rows, each drawn with the chance weight / share, or surely if that is above 1. */
function drawRows(weights: Float64Array, share: number): number[] {
  const drawn: number[] = [];
  for (let i = 0, due = 0.5; i < weights.length; i++) {
    due += weights[i]! < share ? weights[i]! / share : 1;
    if (due < 1) continue;
    due--;
    drawn.push(i);
  }
  return drawn;
}

/**
 * Some rows, reweighted to stand for those that were not drawn (Horvitz and Thompson). Null if the table is too
 * short to gain by that.
 */
export function drawSample(problem: InParts, columns: number): LogisticProblem | null {
  const size = Math.max(FEWEST_SAMPLED, ROWS_PER_COLUMN * columns);
  if (problem.y.length < TALL * size) return null;
  const weights =
    problem.weights instanceof Float64Array ? problem.weights : Float64Array.from(problem.weights);
  const share = sum(weights) / size;
  if (!(share > 0)) return null;
  const drawn = drawRows(weights, share);
  const x = zeros(drawn.length, columns);
  let [first, taken] = [0, 0];
  for (const table of [problem.x].flat()) {
    for (; drawn[taken]! < first + table.rows; taken++)
      copyRow(table, drawn[taken]! - first, x.data, taken * columns);
    first += table.rows;
  }
  return {
    ...problem,
    x,
    y: drawn.map((i) => problem.y[i]!),
    weights: drawn.map((i) => Math.max(weights[i]!, share)),
  };
}

/** Some rows, as views of the tables that they lie in. */
type Piece = { readonly parts: Float64Array[]; readonly y: Float64Array; readonly weights: Float64Array };

/** Cuts after every `most` rows, wherever the tables end, so that sums round as they would for one table. */
function piecesOf(problem: InParts, most: number): Piece[] {
  const [y, weights] = [new Float64Array(problem.y), new Float64Array(problem.weights)];
  const pieces: Piece[] = [];
  let done = 0;
  for (const table of [problem.x].flat()) {
    for (let start = 0; start < table.rows;) {
      if (done % most === 0)
        pieces.push({
          parts: [],
          y: y.subarray(done, done + most),
          weights: weights.subarray(done, done + most),
        });
      const count = Math.min(most - (done % most), table.rows - start);
      pieces.at(-1)!.parts.push(sliceRows(table, start, start + count).data);
      start += count;
      done += count;
    }
  }
  return pieces;
}

/** The kernel gets about so many values at a time. They stay in the cache, and no second copy of a table is made. */
const PIECE_VALUES = 16_384;

/** Lends `work` the objective's gradient over all rows. A point's last value is the intercept at the `means`. */
export function withGradient<Result>(
  problem: InParts,
  means: Float64Array,
  work: (gradientAt: (point: Float64Array) => Float64Array) => Result,
): Result {
  const { penalty, prior } = problem;
  const length = means.length;
  const most = roundUp(PIECE_VALUES / length, 4);
  const layout = {
    rows: [Float64Array, most * length + 1],
    y: [Float64Array, most],
    weights: [Float64Array, most],
    beta: [Float64Array, length + 1],
    gradient: [Float64Array, length + 1],
  } as const;
  const pieces = piecesOf(problem, most);
  const place = (kernels: Kernels, start: number): number => kernels.placeLogistic({ start });
  return withWorkspace(
    layout,
    ({ rows, y, weights, beta, gradient }, kernels) =>
      work((point) => {
        beta.set(point.subarray(0, length));
        gradient.fill(0);
        const offset = point[length]! - dot(means, point);
        let total = 0;
        for (const piece of pieces) {
          let at = 0;
          for (const part of piece.parts) {
            rows.set(part, at);
            at += part.length;
          }
          y.set(piece.y);
          // The rows that fill up the last four weigh nothing.
          weights.fill(0, piece.y.length).set(piece.weights);
          const count = roundUp(piece.y.length, 4);
          total += kernels.addLogisticGradient({ rows, count, length, beta, offset, y, weights, gradient });
        }
        return gradient.map((own, j) =>
          j === length ? total : own - total * means[j]! + 2 * penalty * (point[j]! - (prior?.[j] ?? 0)),
        );
      }),
    place,
  );
}
