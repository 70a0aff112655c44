import { featureStep } from "../contracts/parts.js";
import { choice } from "../contracts/settings.js";
import { mapColumns } from "../../math/matrix.js";
import { mean, median } from "../../math/vector.js";

export const centre = featureStep({
  kind: "centre",
  role: "normalise",
  summary: "Subtracts from each metric its mean or median within the file.",
  settings: { middle: choice(["mean", "median"], "what is subtracted") },
  relative: true,
  fit: (_, { middle }) => ({ fitted: middle }),
  apply: (middle, x) =>
    mapColumns(x, (values) => {
      const shift = middle === "mean" ? mean(values) : median(values);
      return values.map((value) => value - shift);
    }),
});
