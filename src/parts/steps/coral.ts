import { featureStep } from "../contracts/parts.js";
import { real } from "../contracts/settings.js";
import { rescale, standardScalings } from "../../math/columns.js";
import { crossProducts, mapEigenvalues } from "../../math/covariance.js";
import type { Matrix } from "../../math/matrix.js";
import { multiplyTransposed } from "../../math/multiply.js";

/** (C + λI) to a power, with C the covariance of standardised rows. */
function covariancePower(z: Matrix, ridge: number, power: number): Matrix {
  const covariance = crossProducts(z, Math.max(z.rows - 1, 1));
  return mapEigenvalues(covariance, (value) => (Math.max(value, 0) + ridge) ** power);
}

/**
 * Correlation alignment, Algorithm 1 of Sun et al. (2016). Each side is standardised, and the sources become
 *
 *     Zₛ (Cₛ + λI)^(−1/2) (Cₜ + λI)^(1/2)
 */
export const coral = featureStep({
  kind: "coral",
  role: "align",
  summary: "Gives the sources the correlations of the target.",
  settings: { ridge: real(1, [1e-6, 1e6], "the λ added to the diagonal of both covariances") },
  adapts: true,
  fit({ train, target }, { ridge }) {
    const fitted = standardScalings(target.x);
    const sources = rescale(standardScalings(train.x), train.x);
    const transposedMap = multiplyTransposed(
      covariancePower(rescale(fitted, target.x), ridge, 0.5),
      covariancePower(sources, ridge, -0.5),
    );
    return { fitted, train: { ...train, x: multiplyTransposed(sources, transposedMap) } };
  },
  apply: rescale,
});
