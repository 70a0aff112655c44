import { InputError } from "../base/errors.js";
import { rememberInputs, spare, withFiles } from "../base/job-files.js";
import type { Project } from "../tables/project.js";
import { readInputs, type MethodOptions } from "./inputs.js";
import { saveModel } from "./model-file.js";
import { trainModel, type Model } from "./model.js";
import { resolveMethod } from "./resolve-method.js";

export type TrainOptions = MethodOptions & {
  /** Needed by a method that adapts to one target. */
  readonly target?: string | Project;
  /** Where to save the model. */
  readonly out?: string;
};

export type TrainResult = {
  readonly model: Model;
  readonly notes: readonly string[];
};

/** Trains a model for `predict({ model })`. */
export function train(options: TrainOptions): Promise<TrainResult> {
  const { method, manifest, out } = options;
  const inputs = [method, manifest].filter((path) => typeof path === "string");
  return withFiles({ inputs, out }, async () => {
    const recipe = await resolveMethod(method, options.set);
    const { sources, target, notes: readNotes } = await readInputs(options);
    if (sources.length === 0) throw new InputError("Name the projects to learn from with --source.");
    spare([...sources, target].flatMap((project) => project?.path ?? []));
    const { model, notes } = trainModel(recipe, sources, target, options.seed);
    rememberInputs(model);
    if (out !== undefined) await saveModel(model, out);
    return { model, notes: [...readNotes, ...notes] };
  });
}
