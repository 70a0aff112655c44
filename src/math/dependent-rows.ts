import { row, type Matrix } from "./matrix.js";
import { dot, scale } from "./vector.js";
import { roundUp, withWorkspace } from "./workspace.js";

/**
 * For each row that is a weighted sum of earlier rows, the weights under which it cancels them; its own is 1. By
 * Gram-Schmidt: such a row has no more than `tolerance` of its length left, once the earlier ones are taken out.
 *
 * @example
 * dependentRows(fromRows([[1, 0], [0, 1], [2, 3]]), 1e-7); // [[-2, -3, 1]]
 */
export function dependentRows(x: Matrix, tolerance: number): Float64Array[] {
  const [length, width] = [roundUp(x.columns, 2), roundUp(x.rows, 4)];
  const layout = {
    basis: [Float64Array, width * length],
    // How each vector of the basis is made of the rows.
    recipes: [Float64Array, width * width],
    rest: [Float64Array, length],
    weights: [Float64Array, width],
    shared: [Float64Array, width],
  } as const;
  return withWorkspace(layout, ({ basis, recipes, rest, weights, shared }, kernels) => {
    const found: Float64Array[] = [];
    for (let i = 0, count = 0; i < x.rows; i++) {
      rest.set(row(x, i));
      weights.fill(0)[i] = 1;
      const whole = Math.sqrt(dot(rest, rest));
      if (!(whole > 0)) continue;
      // The second round takes out what rounding left of the first.
      for (let round = 0; round < 2; round++) {
        kernels.dotRows({ rows: basis, count, length, factors: rest, offset: 0, out: shared });
        kernels.addRows({ rows: basis, count, length, factors: shared, scale: -1, out: rest });
        kernels.addRows({ rows: recipes, count, length: width, factors: shared, scale: -1, out: weights });
      }
      const left = Math.sqrt(dot(rest, rest));
      if (left > tolerance * whole) {
        for (const vector of [rest, weights]) scale(vector, 1 / left);
        basis.set(rest, count * length);
        recipes.set(weights, count++ * width);
      } else found.push(weights.slice(0, x.rows));
    }
    return found;
  });
}
