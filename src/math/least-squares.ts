import { InputError } from "../base/errors.js";
import { cholesky, solveLower, solveLowerTransposed } from "./cholesky.js";
import { columnMeans } from "./columns.js";
import { assertFactorable } from "./covariance.js";
import type { Linear } from "./logistic.js";
import { row, sliceRows, takeColumns, zeros, type Matrix } from "./matrix.js";
import { BLOCK, packBlocks, placeOfRow } from "./row-blocks.js";
import { addScaled, dot, range } from "./vector.js";
import { roundUp, startAt, withWorkspace } from "./workspace.js";

/** `sums` holds the weighted products of the centred columns, a column of ones and the responses. */
function solveNormal(sums: Matrix, means: Float64Array, penalty: number): Linear {
  const unknowns = means.length + 1;
  const left = takeColumns(sliceRows(sums, 0, unknowns), range(unknowns));
  for (let j = 0; j < means.length; j++) left.data[j * unknowns + j]! += penalty;
  const factor = cholesky(left);
  if (!factor) throw new InputError("The metrics' values are too far apart for least squares. Rescale them.");
  const beta = solveLowerTransposed(factor, solveLower(factor, row(sums, unknowns).subarray(0, unknowns)));
  const coefficients = Array.from(beta.subarray(0, means.length));
  return { coefficients, intercept: beta[means.length]! - dot(coefficients, means) };
}

/**
 * Lends `work` a function that minimises Σᵢ wᵢ (tᵢ − βᵀxᵢ − b)² + penalty · ‖β‖² for any weights w. The rows
 * are laid out once, and each fit is one pass over them.
 */
export function withLeastSquares<Result>(
  x: Matrix,
  responses: ArrayLike<number>,
  penalty: number,
  work: (fit: (weights: Float64Array) => Linear) => Result,
): Result {
  const { rows, columns } = x;
  assertFactorable(columns);
  const means = columnMeans(x);
  const size = columns + 2;
  const layout = {
    blocks: [Float64Array, roundUp(rows, BLOCK) * size],
    factors: [Float64Array, roundUp(rows, BLOCK)],
    weighted: [Float64Array, size * BLOCK],
    product: [Float64Array, size * size],
  } as const;
  return withWorkspace(layout, ({ blocks, factors, weighted, product }, kernels) => {
    packBlocks(x, means, size, blocks);
    for (let i = 0; i < rows; i++) blocks[placeOfRow(i, size) + (columns + 1) * BLOCK] = responses[i]!;
    return work((weights) => {
      factors.set(weights);
      const sums = zeros(size, size);
      for (let start = 0; start < rows; start += BLOCK) {
        const b = startAt(blocks, start * size);
        kernels.scaleColumns({
          rows: b,
          count: size,
          length: BLOCK,
          factors: startAt(factors, start),
          out: weighted,
        });
        kernels.multiplyTransposed({ a: weighted, rowsA: size, b, rowsB: size, length: BLOCK, out: product });
        addScaled(sums.data, 1, product);
      }
      return solveNormal(sums, means, penalty);
    });
  });
}
