import { InputError } from "../../base/errors.js";
import { count } from "../../base/text.js";
import { featureStep } from "../contracts/parts.js";
import { integer, real } from "../contracts/settings.js";
import { columnMeans, rescale } from "../../math/columns.js";
import { crossProducts } from "../../math/covariance.js";
import { symmetricEigen, type Eigenpairs } from "../../math/eigen.js";
import { fromRows, stackRows, toRows, transpose, type Matrix } from "../../math/matrix.js";
import { multiplyTransposed } from "../../math/multiply.js";
import { dot } from "../../math/vector.js";

/** An eigenvalue this far below the largest is rounding. */
const NEGLIGIBLE = 1e-14;
/** The solver multiplies pairs of entries, and past this they would overflow. */
const LARGEST_ENTRY = 1e150;

function leadingEigenpairs(a: Matrix, k: number): Eigenpairs {
  if (a.data.every((entry) => Math.abs(entry) < LARGEST_ENTRY)) return symmetricEigen(a)(k);
  throw new InputError("The metrics' values are too far apart for transfer components. Rescale them.");
}

/** The rows of R with Rᵀ R = Xᵀ X. */
function gramRoot(x: Matrix): number[][] {
  const { values, vectors } = leadingEigenpairs(crossProducts(x), x.columns);
  return toRows(vectors).map((vector, i) =>
    vector.map((entry) => entry * Math.sqrt(Math.max(values[i]!, 0))),
  );
}

/** (g gᵀ / μ + I)^(−1/2) R, which only shortens the direction of g. Factoring it would fail on large metrics. */
function shortenAlong(g: readonly number[], mu: number, root: readonly number[][]): Matrix {
  const stretch = Math.sqrt(1 + dot(g, g) / mu);
  const pulls = toRows(transpose(fromRows(root))).map((own) => dot(g, own) / (mu * stretch * (stretch + 1)));
  return fromRows(root.map((vector, i) => vector.map((entry, j) => entry - g[i]! * pulls[j]!)));
}

/** The leading eigenvectors for these sources and this target, as weights of the metrics. */
function leadingDirections(sources: Matrix, target: Matrix, k: number, mu: number): number[][] {
  const pooled = stackRows([sources, target]);
  const centring = Array.from(columnMeans(pooled), (shift) => ({ shift, scale: 1 }));
  const covariance = crossProducts(rescale(centring, pooled), pooled.rows);
  const targetMeans = columnMeans(target);
  const gap = columnMeans(sources).map((mean, j) => mean - targetMeans[j]!);

  const root = gramRoot(pooled);
  const basis = shortenAlong(
    root.map((vector) => dot(vector, gap)),
    mu,
    root,
  );
  const variances = multiplyTransposed(multiplyTransposed(basis, covariance), basis);
  const { values, vectors } = leadingEigenpairs(variances, k);
  return toRows(multiplyTransposed(vectors, transpose(basis))).flatMap((direction, i) =>
    values[i]! > NEGLIGIBLE * values[0]! ? [direction.map((weight) => weight / Math.sqrt(values[i]!))] : [],
  );
}

/**
 * Pan et al. (2011) with the linear kernel K = X Xᵀ, as TCA+ uses it. A component K w is then a weighted sum X p
 * of the metrics, and K H K w = λ (K L K + μI) w shrinks to one equation for each metric:
 *
 *     R S Rᵀ q = λ (g gᵀ + μI) q,   p = Rᵀ q
 *
 * where Rᵀ R = Xᵀ X, S is the scatter matrix, and g is R times the gap between the two sides' means. So every
 * row takes part, with no landmarks. Components are scaled to a variance of 1.
 */
export const linearTca = featureStep({
  kind: "linear-tca",
  role: "align",
  summary: "Projects the sources and the target onto transfer components of a linear kernel.",
  settings: {
    k: integer(5, [1, 200], "how many components"),
    mu: real(1, [1e-6, 1e6], "the weight of the ridge"),
  },
  adapts: true,
  fit({ train, target }, { k, mu }, { note }) {
    const directions = leadingDirections(train.x, target.x, k, mu);
    if (directions.length < k) {
      note(`The metrics span only ${count(directions.length, "transfer component")}, fewer than k = ${k}.`);
    }
    return { fitted: directions.length > 0 ? directions : [target.metrics.map(() => 0)] };
  },
  apply: (directions, x) => multiplyTransposed(x, fromRows(directions)),
  rename: (directions) => directions.map((_, i) => `transfer component ${i + 1}`),
});
