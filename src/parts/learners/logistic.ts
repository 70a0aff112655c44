import { flagAbove, learner } from "../contracts/parts.js";
import { choice, real } from "../contracts/settings.js";
import { fitLogistic, linearScores, probabilities } from "../../math/logistic.js";
import { sum } from "../../math/vector.js";

export const logistic = learner({
  kind: "logistic",
  summary: "Ridge logistic regression, with an unpenalised intercept.",
  scale: "unit",
  settings: {
    penalty: real(0.5, [1e-9, 1e9], "the factor of ‖β‖²; with loss=sum it is 1 / 2C in scikit-learn"),
    loss: choice(["sum", "mean"], "whether the rows' weighted log-loss is summed or averaged"),
  },
  fit: ({ train }, { penalty, loss }) =>
    fitLogistic({ ...train, penalty: loss === "mean" ? penalty * sum(train.weights) : penalty }),
  score: (fitted, { x }) => flagAbove(probabilities(linearScores(fitted, x)), 0.5),
  coefficients: ({ coefficients }) => coefficients,
});
