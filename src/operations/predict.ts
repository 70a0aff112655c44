import type { Given, Options } from "../base/options/option.js";
import { checkDecisionOptions } from "../methods/decide.js";
import { IMPORTANCE_OPTION } from "../methods/importance.js";
import { DECISION_OPTIONS, METHOD_OPTIONS, MODEL } from "../methods/method-options.js";
import { openModel } from "../methods/model-file.js";
import { rankProject } from "../methods/predict.js";
import { resolveMethod } from "../methods/resolve-method.js";
import { mayBeIdentity } from "../tables/column-names.js";
import { ONE_TABLE, READ_OPTIONS } from "../tables/table-options.js";
import { THREAD_OPTIONS } from "../tasks/runner-options.js";
import { defineOperation } from "./operation.js";
import { RANKING_OUTPUT_OPTIONS } from "./output-options.js";
import { readInputs } from "./read-inputs.js";

const OPTIONS = {
  target: { type: ONE_TABLE, help: "the table to rank", required: true, reads: "file" },
  known: { type: ONE_TABLE, help: "labelled rows of the target's own project", reads: "file" },
  model: { type: MODEL, help: "a model from `faultcast train`, in place of --source", reads: "file" },
  ...METHOD_OPTIONS,
  ...DECISION_OPTIONS,
  importance: IMPORTANCE_OPTION,
  ...READ_OPTIONS,
  ...THREAD_OPTIONS,
  ...RANKING_OUTPUT_OPTIONS,
} as const satisfies Options;

export type PredictOptions = Given<typeof OPTIONS>;

export const operation = defineOperation({
  options: OPTIONS,
  examples: [
    "faultcast predict --target ours.csv",
    "faultcast predict --source last-release.csv --labels buggy-files.txt --target ours.csv",
    "faultcast predict --source past-projects/ --target ours.csv",
    "faultcast predict --source pc1.arff --target kc1.arff --method tca-hybrid --set k=15",
    "faultcast predict --model model.json --target ours.csv --budget 20% --out review.html",
  ],
  async run(options) {
    checkDecisionOptions(options);
    const { model, method, set } = options;
    const chosen = await (model === undefined ? resolveMethod(method, set) : openModel(model, options));
    const needed = "metrics" in chosen ? chosen.metrics : undefined;
    // An earlier version took years and ids for metrics, and its models need them.
    const keep = [...(options.keep ?? []), ...(needed?.filter(mayBeIdentity) ?? [])];
    const size = options.size ?? needed?.find((name) => /\w\s*\+\s*\w/.test(name));
    const read = await readInputs({ ...options, keep, size, needed });
    return rankProject(chosen, { ...read, target: read.target! }, options);
  },
});
