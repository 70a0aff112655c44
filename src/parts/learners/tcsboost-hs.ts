import { flagAbove, learner } from "../contracts/parts.js";
import { integer, real } from "../contracts/settings.js";
import { harmonySearch, type Harmony } from "../../math/harmony-search.js";
import { takeRows } from "../../math/matrix.js";
import { splitBySimilarity } from "../../math/validation-split.js";
import { concat, take } from "../../math/vector.js";
import { confusion, confusionMeasures, weightedGMean } from "../../measures/confusion.js";
import { boost } from "./bayes/boost.js";
import { withBayesTable } from "./bayes/table.js";
import { boostRows, boostingSettings, fitBoosted, scoreBoosted } from "./tcsboost.js";

// Ryu and Baik, Table 3. A harmony is p1 to p8, each times ten.
const MIDDLE = { low: 3, high: 7 };
const SMALL = { low: 1, high: 5 };
const RANGES = [{ low: 1, high: 10 }, MIDDLE, MIDDLE, MIDDLE, SMALL, MIDDLE, SMALL, MIDDLE];

function feasible([, p2, p3, p4, p5, p6, p7, p8]: Harmony): boolean {
  return p5! < p2! && p2! < p3! && p5! < p6! && p7! < p4! && p7! < p8!;
}

/** Section 4.5. These break p2 < p3, but equality only makes β = 0, as it is in untuned TCSBoost. */
const FIRST_MEMORY = Array.from({ length: 10 }, (_, i) => [i + 1, 5, 5, 5, 3, 5, 3, 5]);

const costsOf = (harmony: Harmony): number[] => harmony.map((tenths) => tenths / 10);

export const tcsboostHs = learner({
  kind: "tcsboost-hs",
  summary: "TCSBoost, with the costs that score the best WG-mean on source rows like the target.",
  scale: "log-odds",
  adapts: true,
  settings: {
    ...boostingSettings,
    "pd-weight": real(1, [0.01, 100], "the weight of PD in the WG-mean; 1 − PF has weight 1"),
    improvisations: integer(10, [0, 10_000], "how many new harmonies are tried"),
    hmcr: real(0.8, [0, 1], "the chance that a cost is recalled from memory"),
    par: real(0.4, [0, 1], "the chance that a recalled cost is adjusted"),
  },
  fit(
    data,
    { rounds, lambda, "pd-weight": pdWeight, improvisations, hmcr, par },
    { random, note, remark, record },
  ) {
    const { x, y } = data.train;
    const all = boostRows(data);
    const { kept, held } = splitBySimilarity(all.inside, random("validation"));
    const rows = { groupOf: take(all.groupOf, kept), weights: take(all.weights, kept) };
    const truth = take(y, held);
    const judgeable = truth.includes(0) && truth.includes(1) && rows.weights.some((weight) => weight > 0);
    if (!judgeable) note("The validation rows lack a class, so Harmony Search cannot tell the costs apart.");

    const search = withBayesTable(takeRows(x, concat(kept, held)), kept.length, (table) => {
      const fitness = (harmony: Harmony): number => {
        if (!judgeable) return 0;
        const { votes } = boost(table, rows, { costs: costsOf(harmony), rounds, lambda });
        const { pd, pf } = confusionMeasures(confusion(truth, flagAbove(votes, 0).flagged));
        return weightedGMean(pd!, pf!, pdWeight);
      };
      const rates = { recallRate: hmcr, adjustRate: par, fretWidth: 0.1 };
      return harmonySearch(
        { ranges: RANGES, fitness, feasible, memory: FIRST_MEMORY, improvisations, ...rates },
        random("search"),
      );
    });

    const costs = costsOf(search.best);
    record("parameters", Object.fromEntries(costs.map((cost, i) => [`p${i + 1}`, cost])));
    record(
      "search",
      search.trace.map(({ fitness, best }) => ({ fitness, best })),
    );
    const chosen = costs.map((cost, i) => `p${i + 1} = ${cost}`).join(", ");
    remark(`Harmony Search chose ${chosen} (WG-mean ${search.fitness.toFixed(3)} on held-out source rows).`);
    return fitBoosted(x, all, { costs, rounds, lambda });
  },
  score: scoreBoosted,
});
