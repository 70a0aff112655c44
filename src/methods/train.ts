import { InputError } from "../base/errors.js";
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
export async function train(options: TrainOptions): Promise<TrainResult> {
  const recipe = await resolveMethod(options.method, options.set);
  const { sources, target, notes: readNotes } = await readInputs(options);
  if (sources.length === 0) throw new InputError("Name the projects to learn from with --source.");
  const { model, notes } = trainModel(recipe, sources, target, options.seed);
  if (options.out !== undefined) {
    const inputs = [...sources, target].flatMap((project) => project?.path ?? []);
    await saveModel(model, options.out, { inputs });
  }
  return { model, notes: [...readNotes, ...notes] };
}
