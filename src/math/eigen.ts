import { cholesky, solveLowerTransposed } from "./cholesky.js";
import { fromRows, row, transpose, zeros, type Matrix } from "./matrix.js";
import { eigenvalueAt, eigenvectorOf, type Tridiagonal } from "./tridiagonal.js";
import { addScaled, dot } from "./vector.js";
import { roundUp, startAt, withWorkspace, type Kernels } from "./workspace.js";

/** The largest eigenvalues, downwards, and a row of `vectors` for each. */
export type Eigenpairs = { readonly values: readonly number[]; readonly vectors: Matrix };

/** Takes the mean of the two triangles, which rounding may have set apart. */
function packSymmetric({ rows: n, data }: Matrix, into: Float64Array, width: number): void {
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++) into[i * width + j] = (data[i * n + j]! + data[j * n + i]!) / 2;
  }
}

/** `pair` holds v, to be scaled, and room for w = A v − (vᵀ A v / 2) v. The reflected matrix is A − v wᵀ − w vᵀ. */
function reflect(
  a: Float64Array,
  pair: Float64Array,
  factors: Float64Array,
  from: number,
  scale: number,
  kernels: Kernels,
): void {
  const width = pair.length / 2;
  const n = a.length / width;
  const v = pair.subarray(0, width);
  const w = pair.subarray(width);
  for (let i = from; i < n; i++) v[i]! *= scale;
  // A typed array is slow to give its address, so the loop below does not ask.
  const [aAt, pairAt, factorsAt] = [startAt(a, 0), startAt(pair, 0), startAt(factors, 0)];
  const rows = startAt(aAt, from * width);
  kernels.addRows({ rows, count: n - from, length: width, factors: startAt(v, from), scale: 1, out: w });
  addScaled(w, -dot(v, w) / 2, v);
  for (let i = from; i < n; i++) {
    factors[0] = w[i]!;
    factors[1] = v[i]!;
    const out = startAt(aAt, i * width);
    kernels.addRows({ rows: pairAt, count: 2, length: width, factors: factorsAt, scale: -1, out });
  }
}

/** Householder's reduction. Each reflection is I − v vᵀ, and they apply to a vector from the last to the first. */
function tridiagonalise(a: Matrix): Tridiagonal & { readonly reflections: Float64Array[] } {
  const n = a.rows;
  const width = roundUp(n, 2);
  const layout = {
    rest: [Float64Array, n * width],
    pair: [Float64Array, 2 * width],
    factors: [Float64Array, 2],
  } as const;
  return withWorkspace(layout, ({ rest, pair, factors }, kernels) => {
    packSymmetric(a, rest, width);
    const result = {
      diagonal: new Float64Array(n),
      beside: new Float64Array(n),
      reflections: [] as Float64Array[],
    };
    const v = pair.subarray(0, width);
    for (let k = 0; k < n; k++) {
      result.diagonal[k] = rest[k * width + k]!;
      pair.fill(0).set(rest.subarray(k * width + k + 1, k * width + n), k + 1);
      const length = Math.sqrt(dot(v, v));
      if (!(length > 1e-150)) continue;
      result.beside[k] = v[k + 1]! > 0 ? -length : length;
      v[k + 1]! -= result.beside[k]!;
      const scale = 1 / Math.sqrt(length * Math.abs(v[k + 1]!));
      reflect(rest, pair, factors, k + 1, scale, kernels);
      result.reflections.push(v.slice(0, n));
    }
    return result;
  });
}

/**
 * Gives the leading eigenpairs of a symmetric matrix, as many as are asked for. Only those vectors are computed,
 * which is several times faster than a full decomposition, and the first few are the same whatever the count.
 */
export function symmetricEigen(a: Matrix): (count: number) => Eigenpairs {
  const reduced = tridiagonalise(a);
  return (count) => {
    const values = Array.from({ length: Math.min(count, a.rows) }, (_, place) =>
      eigenvalueAt(reduced, place),
    );
    const vectors: Float64Array[] = [];
    for (const value of values) vectors.push(eigenvectorOf(reduced, value, vectors));
    for (const v of reduced.reflections.toReversed()) {
      for (const vector of vectors) addScaled(vector, -dot(vector, v), v);
    }
    return { values, vectors: fromRows(vectors) };
  };
}

/** L⁻¹ B, a row at a time. */
function divideByLower(lower: Matrix, b: Matrix): Matrix {
  const n = b.rows;
  const width = roundUp(n, 2);
  const layout = { solved: [Float64Array, n * width], factors: [Float64Array, n] } as const;
  return withWorkspace(layout, ({ solved, factors }, kernels) => {
    const result = zeros(n, n);
    for (let i = 0; i < n; i++) {
      const values = solved.subarray(i * width, i * width + n);
      factors.set(row(lower, i));
      addScaled(values, 1 / factors[i]!, row(b, i));
      kernels.addRows({
        rows: solved,
        count: i,
        length: width,
        factors,
        scale: -1 / factors[i]!,
        out: values,
      });
      result.data.set(values, i * n);
    }
    return result;
  });
}

/** The same for A w = λ B w, where B is positive definite, with wᵀ B w = 1. */
export function generalisedEigen(a: Matrix, b: Matrix): (count: number) => Eigenpairs {
  const lower = cholesky(b);
  if (!lower) throw new RangeError(`The ${b.rows} × ${b.rows} matrix on the right is not positive definite.`);
  const largest = symmetricEigen(divideByLower(lower, transpose(divideByLower(lower, a))));
  return (count) => {
    const { values, vectors } = largest(count);
    return { values, vectors: fromRows(values.map((_, i) => solveLowerTransposed(lower, row(vectors, i)))) };
  };
}
