import { InputError } from "../base/errors.js";
import { rememberInputs } from "../base/job-files.js";
import type { Given, Options } from "../base/options/option.js";
import { path } from "../base/options/types.js";
import { METHOD_OPTIONS } from "../methods/method-options.js";
import { serialiseModel } from "../methods/model-file.js";
import { trainModel, type Model } from "../methods/model.js";
import { resolveMethod } from "../methods/resolve-method.js";
import { ONE_TABLE, READ_OPTIONS } from "../tables/table-options.js";
import { THREAD_OPTIONS } from "../tasks/runner-options.js";
import { defineOperation } from "./operation.js";
import { readInputs } from "./read-inputs.js";

const OPTIONS = {
  ...METHOD_OPTIONS,
  source: { ...METHOD_OPTIONS.source, required: "command" },
  target: { type: ONE_TABLE, help: "the table to adapt to, for a method that adapts", reads: "file" },
  ...READ_OPTIONS,
  ...THREAD_OPTIONS,
  out: { type: path("file"), help: "where to save the model", required: "command", writes: true },
} as const satisfies Options;

export type TrainOptions = Given<typeof OPTIONS>;

export type TrainResult = { readonly model: Model; readonly notes: readonly string[] };

export const operation = defineOperation({
  options: OPTIONS,
  examples: [
    "faultcast train --source past-projects/ --out model.json",
    "faultcast train --source pc1.arff --target kc1.arff --method tca-hybrid --out kc1-model.json",
  ],
  async run(options): Promise<TrainResult> {
    const recipe = await resolveMethod(options.method, options.set);
    const { sources, target, notes: readNotes } = await readInputs(options);
    if (sources.length === 0) throw new InputError("Name the projects to learn from with --source.");
    const { model, notes } = trainModel(recipe, sources, target, options.seed);
    rememberInputs(model);
    return { model, notes: [...readNotes, ...notes] };
  },
  present: ({ model }) => serialiseModel(model),
});
