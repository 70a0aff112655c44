import { InputError } from "../../base/errors.js";
import { count, groupDigits } from "../../base/text.js";
import { flagAbove, rowStep } from "../contracts/parts.js";
import { TARGET_FILE, fileRows, keepSources, takeTraining, type Training } from "../contracts/data.js";
import { fitLogistic, linearScores, type Linear } from "../../math/logistic.js";
import { median, sum } from "../../math/vector.js";
import { confusion, confusionMeasures } from "../../measures/confusion.js";
import { balance } from "./balance.js";

/** Every source is judged on every other, so the search is quadratic in files. */
const MOST_FILES = 200;
/** Of the mean log-loss, as in `rank-logistic`. */
const PENALTY = 0.05;

function gMeasureOn({ x, y }: Training, model: Linear): number {
  return confusionMeasures(confusion(y, flagAbove(linearScores(model, x), 0).flagged)).gMeasure ?? 0;
}

/**
 * Krishna and Menzies (2019): the source whose model has the best median G-measure on the other sources.
 * The models are logistic regressions, where the paper has random forests. Known rows are always kept.
 */
export const bellwether = rowStep({
  kind: "bellwether",
  role: "filter",
  summary: "Keeps the one source file that best predicts the others.",
  settings: {},
  run({ train, target }, _, context) {
    const balanced = balance.run({ train, target }, { classes: "equal", files: "natural" }, context);
    const candidates = fileRows(train)
      .map((rows) => ({ rows, file: train.files[rows[0]!]!, own: takeTraining(balanced, rows) }))
      .filter(({ file, own: { y } }) => file !== TARGET_FILE && y.includes(0) && y.includes(1));
    if (candidates.length > MOST_FILES) {
      throw new InputError(
        `A bellwether is chosen among at most ${MOST_FILES} sources, and there are ` +
          `${groupDigits(candidates.length)}. Use fewer sources, or another method.`,
      );
    }
    if (candidates.length < 2) {
      context.note("Choosing a bellwether needs two sources with both classes, so every source row is used.");
      return train;
    }
    const merits = candidates.map((one) => {
      const model = fitLogistic({ ...one.own, penalty: PENALTY * sum(one.own.weights) });
      return median(candidates.flatMap((other) => (other === one ? [] : gMeasureOn(other.own, model))));
    });
    const gMeasure = Math.max(...merits);
    const { rows, file, own } = candidates[merits.indexOf(gMeasure)]!;
    context.record("bellwether", { source: file + 1, gMeasure });
    context.remark(
      `The bellwether is the source with ${count(rows.length, "row")}, ${groupDigits(sum(own.y))} of them defective.`,
    );
    return keepSources(train, rows);
  },
});
