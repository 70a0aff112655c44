import type { SettingValues } from "../../methods/apply-settings.js";
import type { Protocol } from "../../studies/evaluate-result.js";
import type { Design } from "../../studies/trial.js";

export const SWEEP = [5, 10, 15, 20, 25, 30] as const;
export const DEFAULT_K = 10;

type Setup = { readonly method: string; readonly settings: SettingValues; readonly design: Design };

const hybrid = (design: Design, settings: SettingValues = {}): Setup => ({
  method: "tca-hybrid",
  settings,
  design,
});

const sweep = Object.fromEntries(SWEEP.map((k) => [`k${k}`, hybrid("pooled", { k })]));

/** Everything that the reproduction runs on each pair. */
export const CONDITIONS = {
  ...(sweep as Record<`k${(typeof SWEEP)[number]}`, Setup>),
  pooledTca: hybrid("pooled"),
  bagging: hybrid("pooled", { learner: "bagging" }),
  adaboost: hybrid("pooled", { learner: "adaboost" }),
  logistic: hybrid("pooled", { learner: "logistic" }),
  noSmote: hybrid("pooled", { resample: "none" }),
  pooledNone: hybrid("pooled", { align: "none" }),
  strictTca: hybrid("fifths"),
  strictNone: hybrid("fifths", { align: "none" }),
  targetOnly: hybrid("within", { align: "none" }),
  size: { method: "size", settings: {}, design: "fifths" },
} satisfies Record<string, Setup>;

export type Condition = keyof typeof CONDITIONS;

/** The rows of Table 3. Its last figure is reproduced only without target labels. */
export const ABLATION = ["pooledTca", "bagging", "adaboost", "logistic", "noSmote", "strictNone"] as const;

export const SQUARE = [
  {
    condition: "pooledTca",
    title: "TCA, with target labels",
    protocol: "pairs-pooled",
    column: "pooled_tca_auc",
  },
  {
    condition: "pooledNone",
    title: "No TCA, with target labels",
    protocol: "pairs-pooled",
    column: "pooled_none_auc",
  },
  { condition: "strictTca", title: "TCA, no target labels", protocol: "pairs", column: "strict_tca_auc" },
  {
    condition: "strictNone",
    title: "No TCA, no target labels",
    protocol: "pairs",
    column: "strict_none_auc",
  },
  { condition: "targetOnly", title: "The target alone", protocol: "within", column: "target_only_auc" },
  { condition: "size", title: "Sorting by size", protocol: "pairs", column: "loc_auc" },
] as const satisfies readonly { condition: Condition; title: string; protocol: Protocol; column: string }[];
