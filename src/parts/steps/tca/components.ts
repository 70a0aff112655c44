import { generalisedEigen, type Eigenpairs } from "../../../math/eigen.js";
import { krylovBasis, type KrylovBasis } from "../../../math/lanczos.js";
import { fromRows, sliceRows, takeColumns, transpose, type Matrix } from "../../../math/matrix.js";
import { multiplyTransposed } from "../../../math/multiply.js";
import { addScaled, range } from "../../../math/vector.js";

export type Form = "paper" | "pan";

/** The paper's form needs a ridge, since K H K is singular. */
const RIDGE = 1e-5;

/** The vector e with L = e eᵀ: 1 / nₛ on the source rows, which come first, and −1 / nₜ on the rest. */
export function domainContrast(rows: number, sourceRows: number): Float64Array {
  return new Float64Array(rows).fill(1 / sourceRows).fill(-1 / (rows - sourceRows), sourceRows);
}

/**
 * In both forms, every wanted w is a rational function of K applied to the vector of ones and to the
 * contrasts, so the Krylov space of those vectors holds them all. 200 products settle 30 components.
 */
export function componentBasis(
  writeKernel: (into: Matrix) => void,
  contrasts: readonly Float64Array[],
  products: number,
): KrylovBasis {
  return krylovBasis(writeKernel, [new Float64Array(contrasts[0]!.length).fill(1), ...contrasts], products);
}

/** Σ factor · X Xᵀ over the terms, plus `diagonal` · I. */
function sumOfSquares(diagonal: number, ...terms: readonly (readonly [factor: number, x: Matrix])[]): Matrix {
  const size = terms[0]![1].rows;
  const data = new Float64Array(size * size);
  for (const [factor, x] of terms) addScaled(data, factor, multiplyTransposed(x, x).data);
  for (let i = 0; i < size; i++) data[i * size + i]! += diagonal;
  return { rows: size, columns: size, data };
}

/**
 * Solves TCA's eigenproblem within a basis, and gives a function from k to the k leading components, one in
 * each row. With L = Σ e eᵀ over the contrasts and H the centring matrix:
 *
 *     paper, Eq. (1):     (K K + μ K L K) w = λ (K H K + εI) w,   wᵀ (K H K + εI) w = 1
 *     Pan et al. (2011):  K H K w = λ (K L K + μI) w,             wᵀ K H K w = 1
 */
export function transferComponents(
  { vectors, images }: KrylovBasis,
  contrasts: readonly Float64Array[],
  form: Form,
  mu: number,
): (k: number) => Eigenpairs {
  // The first basis vector is constant, so centring an image drops its first coordinate.
  const means = takeColumns(images, [0]);
  const centred = takeColumns(images, range(images.columns).subarray(1));
  const gaps = multiplyTransposed(images, multiplyTransposed(fromRows(contrasts), vectors));
  // The paper's eigenvalues crowd around 1. Solving for λ − 1 keeps their digits: K K − K H K has rank one.
  const largest =
    form === "paper"
      ? generalisedEigen(sumOfSquares(-RIDGE, [1, means], [mu, gaps]), sumOfSquares(RIDGE, [1, centred]))
      : generalisedEigen(sumOfSquares(0, [1, centred]), sumOfSquares(mu, [1, gaps]));

  return (k) => {
    const { values, vectors: coordinates } = largest(k);
    const weights = multiplyTransposed(coordinates, transpose(sliceRows(vectors, 0, images.rows)));
    if (form === "paper") return { values: values.map((value) => value + 1), vectors: weights };
    // A direction with no variance cannot be scaled to unit variance, and becomes 0.
    const scales = values.map((value) => (value * mu > 1e-12 ? 1 / Math.sqrt(value) : 0));
    const data = weights.data.map((weight, at) => weight * scales[Math.floor(at / weights.columns)]!);
    return { values, vectors: { ...weights, data } };
  };
}
