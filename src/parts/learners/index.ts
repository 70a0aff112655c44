import type { Learner } from "../contracts/parts.js";
import { adaboost } from "./adaboost.js";
import { anchored } from "./anchored.js";
import { bagging } from "./bagging.js";
import { cla, clami } from "./cla.js";
import { discreteBayes } from "./discrete-bayes.js";
import { forest } from "./forest.js";
import { gaussianBayes } from "./gaussian-bayes.js";
import { logistic } from "./logistic.js";
import { naiveBayes } from "./naive-bayes.js";
import { random } from "./random.js";
import { size } from "./size.js";
import { spectral } from "./spectral.js";
import { stack } from "./stack.js";
import { tcsboostHs } from "./tcsboost-hs.js";
import { tcsboost } from "./tcsboost.js";
import { tradaboost } from "./tradaboost.js";

/** Every learner that a recipe can name. The keys are the library's names for them. */
export const LEARNERS_BY_NAME = {
  anchored,
  logistic,
  bagging,
  adaboost,
  stack,
  forest,
  naiveBayes,
  gaussianBayes,
  discreteBayes,
  tcsboost,
  tcsboostHs,
  tradaboost,
  size,
  random,
  cla,
  clami,
  spectral,
};

export const LEARNERS: readonly Learner[] = Object.values(LEARNERS_BY_NAME);
