import { featureStep, type Context } from "../../contracts/parts.js";
import { integer, orAuto, real } from "../../contracts/settings.js";
import type { Known, FitData } from "../../contracts/data.js";
import { concat, take } from "../../../math/vector.js";
import { UNKNOWN, alignClasses, type Alignment } from "./align-classes.js";
import {
  kernelSettings,
  kernelSpaceOf,
  panProducts,
  projectOnto,
  projectionStep,
  type KernelValues,
  type Projected,
} from "./projection.js";

const sharedSettings = {
  ...kernelSettings,
  mu: { ...kernelSettings.mu, summary: "the weight of the ridge" },
  passes: integer(10, [1, 100], "the most times that the components are solved for"),
};

const conditionalStep = { ...projectionStep, readsKnown: true, settings: sharedSettings } as const;

/** Target landmarks that are known rows keep their true labels; the others' are guessed. */
function fitConditional(
  data: FitData & { readonly known: Known | null },
  settings: KernelValues & Alignment,
  context: Context,
): Projected {
  const { train, target, known } = data;
  const space = kernelSpaceOf(data, settings, panProducts(settings.k), context);
  const { sourceRows, targetRows } = space.landmarks;
  const targetLabels = new Uint8Array(target.x.rows).fill(UNKNOWN);
  known?.rows.forEach((row, i) => (targetLabels[row] = known.y[i]!));
  const given = concat(take(train.y, sourceRows), take(targetLabels, targetRows));
  const { components, passes, balance } = alignClasses(space, given, settings);
  context.record("alignment", { passes, balance });
  return projectOnto(components, space, train, settings, context);
}

/** Joint distribution adaptation, Long et al. (2013): every discrepancy has the same weight. */
export const jda = featureStep({
  ...conditionalStep,
  kind: "jda",
  summary: "Transfer components that also bring each class of the two sides together.",
  fit: (data, settings, context) =>
    fitConditional(data, { ...settings, balance: 0.5, weighted: false }, context),
});

/** Balanced distribution adaptation, Wang et al. (2017), which Xu et al. (2019) applied to defects. */
export const bda = featureStep({
  ...conditionalStep,
  kind: "bda",
  summary: "JDA with a balance between the overall discrepancy and that of the classes.",
  settings: {
    ...sharedSettings,
    // A setting named balance would be read as the step of that name.
    "class-share": orAuto(real(0.5, [0, 1], "the classes' share of the discrepancy; auto estimates it")),
  },
  fit: (data, settings, context) =>
    fitConditional(data, { ...settings, balance: settings["class-share"], weighted: false }, context),
});

/**
 * W-BDA+, Omondiagbe, Licorish and MacDonell (2024), reconstructed without its equations. The class weights
 * are those of Wang's code for W-BDA. The added ratio of target to source rows is taken as the weight of the
 * classes' discrepancy against the overall one, so b = nₜ / (nₛ + nₜ).
 */
export const wBdaPlus = featureStep({
  ...conditionalStep,
  kind: "w-bda-plus",
  summary: "BDA with classes weighted by their shares, and a balance set by the two sides' numbers of rows.",
  fit(data, settings, context) {
    const balance = data.target.x.rows / (data.train.x.rows + data.target.x.rows);
    return fitConditional(data, { ...settings, balance, weighted: true }, context);
  },
});
