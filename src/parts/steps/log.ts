import { featureStep } from "../contracts/parts.js";
import { choice } from "../contracts/settings.js";

const LOGARITHMS = {
  signed: (value: number): number => Math.sign(value) * Math.log1p(Math.abs(value)),
  // The log filter of Menzies et al., as Ryu and Baik's baselines use it.
  floored: (value: number): number => Math.log(Math.max(value, 1e-6)),
};

export const log = featureStep({
  kind: "log",
  role: "normalise",
  summary: "Takes the logarithm of each metric.",
  settings: { logarithm: choice(["signed", "floored"], "sign(x) · ln(1 + |x|), or ln(max(x, 1e-6))") },
  fit: (_, { logarithm }) => ({ fitted: logarithm }),
  apply: (logarithm, x) => ({ ...x, data: x.data.map(LOGARITHMS[logarithm]) }),
});
