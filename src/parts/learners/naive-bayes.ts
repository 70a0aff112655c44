import { flagAbove, learner } from "../contracts/parts.js";
import { FIRST_DEFECTIVE, fitBayes, formGroups } from "./bayes/groups.js";
import { logOdds } from "./bayes/model.js";
import { roundColumns } from "./bayes/rounding.js";
import { withBayesTable } from "./bayes/table.js";

export const naiveBayes = learner({
  kind: "naive-bayes",
  summary: "Weka's weighted naive Bayes, which rounds each metric to the mean gap between its values.",
  scale: "log-odds",
  settings: {},
  fit: ({ train: { x, y, weights } }) =>
    withBayesTable(x, x.rows, (table) => ({
      steps: table.columns.map(({ step }) => step),
      model: fitBayes(
        formGroups(
          table,
          y.map((label) => label * FIRST_DEFECTIVE),
          weights,
        ),
      ),
    })),
  score: ({ steps, model }, { x }) => flagAbove(logOdds(model, roundColumns(x, { steps })), 0),
});
