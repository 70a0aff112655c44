import { featureStep } from "../contracts/parts.js";
import { columnRanges, rescale } from "../../math/columns.js";

/** Ryu and Baik, section 5.3. One range spans the sources and the target. */
export const minMax = featureStep({
  kind: "min-max",
  role: "normalise",
  summary: "Scales each metric to the range 0 to 1 over the sources and the target together.",
  settings: {},
  adapts: true,
  fit({ train, target }) {
    const ofTarget = columnRanges(target.x);
    const fitted = columnRanges(train.x).map(({ low, high }, j) => {
      const shift = Math.min(low, ofTarget[j]!.low);
      return { shift, scale: Math.max(high, ofTarget[j]!.high) - shift || 1 }; // A constant metric maps to 0.
    });
    return { fitted };
  },
  apply: rescale,
});
