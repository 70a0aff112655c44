// What the library gives for writing a recipe, and steps and learners for it.
export { featureStep, flagAbove, learner, rowStep } from "../parts/contracts/parts.js";
export type { Context, FeatureStep, Learner, RowStep, Scores } from "../parts/contracts/parts.js";
export { choice, integer, real, toggle } from "../parts/contracts/settings.js";
export {
  TARGET_FILE,
  takeTraining,
  type FitData,
  type Training,
  type Unlabelled,
} from "../parts/contracts/data.js";
export { defineParts, learners, steps } from "../parts/registry.js";
export type { Matrix } from "../math/matrix.js";
