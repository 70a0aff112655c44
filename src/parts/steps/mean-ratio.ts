import { featureStep } from "../contracts/parts.js";
import { mapColumns } from "../../math/matrix.js";
import { mean } from "../../math/vector.js";

/**
 * Watanabe et al. (2008) multiply a target's metric by the source's mean over the target's. Dividing each file
 * by its own mean differs by one factor for each metric, and serves any number of sources. The mean is of
 * magnitudes, so that a metric with negative values keeps its direction.
 */
export const meanRatio = featureStep({
  kind: "mean-ratio",
  role: "normalise",
  summary: "Divides each metric by its mean within the file.",
  settings: {},
  relative: true,
  fit: () => ({ fitted: null }),
  apply: (_, x) =>
    mapColumns(x, (values) => {
      const scale = mean(values.map(Math.abs)) || 1;
      return values.map((value) => value / scale);
    }),
});
