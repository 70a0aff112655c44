import type { Given, Options } from "../base/options/option.js";
import { choice, oneOrMore, splitAtCommas } from "../base/options/types.js";
import { DECISION_OPTIONS, METHOD, settings } from "../methods/method-options.js";
import { saveReport } from "../reports/render.js";
import type { Protocol } from "../studies/evaluate-result.js";
import { runEvaluation } from "../studies/evaluate.js";
import { PROTOCOLS } from "../studies/protocols.js";
import { READ_OPTIONS, TABLES } from "../tables/table-options.js";
import { defineOperation, RANKING_OUTPUT_OPTIONS } from "./operation.js";
import { STUDY_OPTIONS } from "./study-options.js";

const OPTIONS = {
  paths: {
    type: TABLES,
    help: "labelled tables, or folders of them",
    argument: true,
    required: true,
    reads: "tables",
  },
  protocol: {
    type: choice("name", Object.keys(PROTOCOLS) as Protocol[]),
    help: "what trains and what is scored",
    default: "leave-one-project-out",
  },
  method: {
    type: { ...oneOrMore(METHOD, "names"), parse: splitAtCommas },
    help: "methods or recipes' .json files, with commas between them, or all",
    reads: "file",
  },
  set: { type: settings(splitAtCommas), help: "change a setting, or sweep it as in k=5,10; may be repeated" },
  ...DECISION_OPTIONS,
  ...STUDY_OPTIONS,
  repeats: { ...STUDY_OPTIONS.repeats, default: 1 },
  ...READ_OPTIONS,
  ...RANKING_OUTPUT_OPTIONS,
} as const satisfies Options;

export type EvaluateOptions = Given<typeof OPTIONS>;

export const operation = defineOperation({
  options: OPTIONS,
  examples: [
    "faultcast evaluate projects/ --method tca-hybrid,tcsboost-hs",
    "faultcast evaluate projects/ --protocol pairs-pooled --method tca-hybrid --set k=5,10,15 --dir study",
  ],
  run: (options) => runEvaluation(options, saveReport),
});
