import { flagAbove, learner } from "../contracts/parts.js";
import { integer, real } from "../contracts/settings.js";
import { TARGET_FILE, sourceRows, type Training } from "../contracts/data.js";
import { withLeastSquares } from "../../math/least-squares.js";
import { linearScores, type Linear } from "../../math/logistic.js";
import { indicesWhere, sum, take } from "../../math/vector.js";

type Round = { readonly alpha: number; readonly model: Linear };

/** Keeps α finite when a round gets every known row right. */
const LEAST_ERROR = 1e-3;

/**
 * Algorithm 1 of Dai et al. (2007), for N rounds and n source rows. With ε a round's weighted error on the known
 * rows, a known row that it gets wrong is multiplied by (1 − ε) / ε, and a source row by 1 / (1 + √(2 ln n / N)).
 * The paper requires ε < 1/2. A round that misses this gets no vote, and changes only the sources' weights.
 */
function boost(train: Training, count: number, fit: (weights: Float64Array) => Linear): Round[] {
  const { x, y, files } = train;
  const decay = 1 / (1 + Math.sqrt((2 * Math.log(sourceRows(train).length)) / count));
  const known = indicesWhere(y.length, (i) => files[i] === TARGET_FILE);
  const weights = train.weights.slice();
  return Array.from({ length: count }, () => {
    const total = sum(weights);
    for (let i = 0; i < weights.length; i++) weights[i]! /= total;
    const model = fit(weights);
    const { flagged } = flagAbove(linearScores(model, x), 0);
    const missed = known.filter((i) => flagged[i] !== y[i]);
    const error = Math.min(
      Math.max(sum(take(weights, missed)) / sum(take(weights, known)), LEAST_ERROR),
      0.5,
    );
    const growth = (1 - error) / error;
    for (let i = 0; i < weights.length; i++) {
      if (flagged[i] !== y[i]) weights[i]! *= files[i] === TARGET_FILE ? growth : decay;
    }
    return { alpha: Math.log(growth), model };
  });
}

/** The flag is the paper's vote. A vote has too many ties to rank by, so the score is the weighted mean log-odds. */
export const tradaboost = learner({
  kind: "tradaboost",
  summary: "Boosts a ridge classifier towards the known rows, and fades the source rows that disagree.",
  scale: "log-odds",
  needsKnown: true,
  settings: {
    rounds: integer(10, [1, 1000], "how many rounds, of which the later half vote"),
    penalty: real(0.4, [1e-9, 1e9], "the factor of ‖β‖² beside the mean squared error"),
  },
  fit({ train }, { rounds, penalty }): Round[] {
    // With responses of ±2 the fit is logistic regression's first Newton step, and so estimates log-odds.
    const responses = Float64Array.from(train.y).map((label) => 4 * label - 2);
    const all = withLeastSquares(train.x, responses, penalty, (fit) => boost(train, rounds, fit));
    const voters = all.slice(Math.ceil(rounds / 2) - 1);
    const total = sum(voters.map(({ alpha }) => alpha));
    return voters.map(({ alpha, model }) => ({
      alpha: total > 0 ? alpha / total : 1 / voters.length,
      model,
    }));
  },
  score(voters, { x }) {
    const [scores, votes] = [new Float64Array(x.rows), new Float64Array(x.rows)];
    for (const { alpha, model } of voters) {
      linearScores(model, x).forEach((odds, i) => {
        scores[i]! += alpha * odds;
        votes[i]! += odds > 0 ? alpha : -alpha;
      });
    }
    return { scores, flagged: flagAbove(votes, 0).flagged };
  },
  coefficients: (voters, { metrics }) =>
    metrics.map((_, j) => sum(voters.map(({ alpha, model }) => alpha * model.coefficients[j]!))),
});
