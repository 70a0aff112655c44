import { flagAbove, learner, type Scores } from "../contracts/parts.js";
import { integer, real } from "../contracts/settings.js";
import type { FitData, Unlabelled } from "../contracts/data.js";
import { columnRanges, countInside } from "../../math/columns.js";
import { sum } from "../../math/vector.js";
import { boost, firstGroups, type BoostRows, type Boosting, type Round } from "./bayes/boost.js";
import { logOdds } from "./bayes/model.js";
import { roundColumns } from "./bayes/rounding.js";
import { withBayesTable } from "./bayes/table.js";
import type { Matrix } from "../../math/matrix.js";

export type BoostedBayes = { readonly steps: readonly number[]; readonly rounds: readonly Round[] };

export const boostingSettings = {
  rounds: integer(30, [1, 1000], "the most rounds of boosting"),
  lambda: real(0.5, [0.001, 5], "the factor λ of each round's α"),
};

/** A row is similar when all of its metrics lie within the target's ranges; `inside` counts those that do. */
export function boostRows({ train, target }: FitData): BoostRows & { readonly inside: Int32Array } {
  const inside = countInside(train.x, columnRanges(target.x));
  return {
    inside,
    groupOf: firstGroups(train.y, (row) => inside[row] === train.x.columns),
    weights: train.weights,
  };
}

export function fitBoosted(x: Matrix, rows: BoostRows, boosting: Boosting): BoostedBayes {
  return withBayesTable(x, x.rows, (table) => ({
    steps: table.columns.map(({ step }) => step),
    rounds: boost(table, rows, boosting).rounds,
  }));
}

/** The flag is the paper's weighted vote. A vote has too many ties to rank by, so the score is the weighted mean log-odds. */
export function scoreBoosted({ steps, rounds }: BoostedBayes, { x }: Unlabelled): Scores {
  const columns = roundColumns(x, { steps });
  const total = sum(rounds.map(({ alpha }) => alpha));
  const [scores, votes] = [new Float64Array(x.rows), new Float64Array(x.rows)];
  for (const { alpha, model } of rounds) {
    const odds = logOdds(model, columns);
    for (let i = 0; i < x.rows; i++) {
      scores[i]! += (alpha / total) * odds[i]!;
      votes[i]! += odds[i]! > 0 ? alpha : -alpha;
    }
  }
  return { scores, flagged: flagAbove(votes, 0).flagged };
}

export const tcsboost = learner({
  kind: "tcsboost",
  summary: "Boosts naive Bayes, with costs that depend on a row's class and its likeness to the target.",
  scale: "log-odds",
  adapts: true,
  settings: {
    ...boostingSettings,
    p1: real(0.5, [0, 1], "the cost c of a clean row; a defective one costs 1"),
    p2: real(0.25, [0, 1], "for a similar row that is right, β = p3 − p2·c"),
    p3: real(0.25, [0, 1], "see p2"),
    p4: real(0.25, [0, 1], "for a similar row that is wrong, β = p4·c"),
    p5: real(0.25, [0, 1], "for a different row that is right, β = p6 − p5·c"),
    p6: real(0.25, [0, 1], "see p5"),
    p7: real(0.25, [0, 1], "for a different row that is wrong, β = p7·c − p8"),
    p8: real(0.5, [0, 1], "see p7"),
  },
  fit: (data, { rounds, lambda, p1, p2, p3, p4, p5, p6, p7, p8 }) =>
    fitBoosted(data.train.x, boostRows(data), { rounds, lambda, costs: [p1, p2, p3, p4, p5, p6, p7, p8] }),
  score: scoreBoosted,
});
