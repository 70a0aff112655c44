import { featureStep } from "../contracts/parts.js";
import { mapColumns } from "../../math/matrix.js";
import { replaceWithStandardRanks } from "../../math/ranks.js";

export const rank = featureStep({
  kind: "rank",
  role: "normalise",
  summary: "Replaces each metric with its rank within the file.",
  settings: {},
  relative: true,
  fit: () => ({ fitted: null }),
  apply: (_, x) => mapColumns(x, replaceWithStandardRanks),
});
