import { featureStep } from "../contracts/parts.js";
import { rescale, standardScalings } from "../../math/columns.js";

export const standardise = featureStep({
  kind: "standardise",
  role: "normalise",
  summary: "Scales each metric by the mean and deviation of the sources.",
  settings: {},
  fit: ({ train }) => ({ fitted: standardScalings(train.x) }),
  apply: rescale,
});
