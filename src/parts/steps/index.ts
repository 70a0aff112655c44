import type { Step } from "../contracts/parts.js";
import { balance } from "./balance.js";
import { bellwether } from "./bellwether.js";
import { centre } from "./centre.js";
import { coral } from "./coral.js";
import { adasyn, borderlineSmote } from "./hard-rows.js";
import { linearTca } from "./linear-tca.js";
import { log } from "./log.js";
import { meanRatio } from "./mean-ratio.js";
import { minMax } from "./min-max.js";
import { mrmr } from "./mrmr.js";
import { nearestFans } from "./nearest-fans.js";
import { nearestSources } from "./nearest-sources.js";
import { normaliseByRules } from "./normalise-by-rules.js";
import { rank } from "./rank.js";
import { similarity } from "./similarity.js";
import { smote } from "./smote.js";
import { standardise } from "./standardise.js";
import { bda, jda, wBdaPlus } from "./tca/conditional.js";
import { tcaHs } from "./tca/tca-hs.js";
import { tca } from "./tca/tca.js";
import { tomek } from "./tomek.js";

/** Every step that a recipe can name. The keys are the library's names for them. */
export const STEPS_BY_NAME = {
  rank,
  log,
  centre,
  standardise,
  minMax,
  meanRatio,
  normaliseByRules,
  mrmr,
  tca,
  tcaHs,
  jda,
  bda,
  wBdaPlus,
  linearTca,
  coral,
  nearestSources,
  nearestFans,
  bellwether,
  smote,
  borderlineSmote,
  adasyn,
  tomek,
  balance,
  similarity,
};

export const STEPS: readonly Step[] = Object.values(STEPS_BY_NAME);
