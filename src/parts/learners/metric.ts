import { InputError } from "../../base/errors.js";
import { listNames } from "../../base/text.js";
import { column } from "../../math/matrix.js";
import { learner } from "../contracts/parts.js";
import { word } from "../contracts/settings.js";
import { rankBySize } from "./size.js";

export const metric = learner({
  kind: "metric",
  summary: "Orders by one metric, highest first, and learns nothing.",
  scale: "order",
  unsupervised: true,
  settings: { name: word("loc", "the metric to order by") },
  fit: (_, { name }) => ({ name }),
  score({ name }, { metrics, x }) {
    if (metrics.includes(name)) return rankBySize(column(x, metrics.indexOf(name)), 1);
    throw new InputError(
      `There is no metric ${JSON.stringify(name)} to order by, only ${listNames(metrics)}.`,
    );
  },
  coefficients: ({ name }, { metrics }) => metrics.map((each) => Number(each === name)),
});
