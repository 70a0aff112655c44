import type { Given, Options } from "../base/options/option.js";
import { path } from "../base/options/types.js";
import { METHOD_OPTIONS } from "../methods/method-options.js";
import { serialiseModel } from "../methods/model-file.js";
import { train } from "../methods/train.js";
import { ONE_TABLE, READ_OPTIONS } from "../tables/table-options.js";
import { THREAD_OPTIONS } from "../tasks/runner-options.js";
import { defineOperation } from "./operation.js";

const OPTIONS = {
  ...METHOD_OPTIONS,
  source: { ...METHOD_OPTIONS.source, required: "command" },
  target: { type: ONE_TABLE, help: "the table to adapt to, for a method that adapts", reads: "file" },
  ...READ_OPTIONS,
  ...THREAD_OPTIONS,
  out: { type: path("file"), help: "where to save the model", required: "command", writes: true },
} as const satisfies Options;

export type TrainOptions = Given<typeof OPTIONS>;

export const operation = defineOperation({
  options: OPTIONS,
  examples: [
    "faultcast train --source past-projects/ --out model.json",
    "faultcast train --source pc1.arff --target kc1.arff --method tca-hybrid --out kc1-model.json",
  ],
  run: (options) => train({ ...options, out: undefined }),
  present: ({ model }) => serialiseModel(model),
});
