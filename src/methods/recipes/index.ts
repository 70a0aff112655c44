import type { Method } from "../recipe.js";
import { anchoredRanks } from "./anchored-ranks.js";
import { SUPERVISED_BASELINES } from "./baselines.js";
import { hdp } from "./hdp.js";
import { naiveBayes, nnFilter } from "./naive-bayes.js";
import { rankLogistic } from "./rank-logistic.js";
import { size } from "./size.js";
import { tcaHybrid } from "./tca-hybrid.js";
import { TCA_SUCCESSORS } from "./tca-successors.js";
import { tcsboost, tcsboostHs } from "./tcsboost.js";
import { UNSUPERVISED_BASELINES } from "./unsupervised.js";

/** Every method that has a name. The first is the default. */
export const METHODS: readonly Method[] = [
  anchoredRanks,
  rankLogistic,
  tcaHybrid,
  tcsboost,
  tcsboostHs,
  ...TCA_SUCCESSORS,
  naiveBayes,
  nnFilter,
  ...SUPERVISED_BASELINES,
  hdp,
  size,
  ...UNSUPERVISED_BASELINES,
];
