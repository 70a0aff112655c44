import assert from "node:assert";
import { InputError } from "../base/errors.js";
import { inputsOf, withFiles, writeOutput, type WriteOptions } from "../base/job-files.js";
import { hashJson, isRecord } from "../base/json.js";
import { VERSION } from "../base/package.js";
import { hideLabels } from "../parts/contracts/data.js";
import { fromRows } from "../math/matrix.js";
import { readJsonFile } from "./json-file.js";
import type { Model } from "./model.js";
import { OwnCodeError } from "./own/failure.js";
import { isModulePath, loadModule, reviveRecipe } from "./own/module.js";
import { isFeatureStep, stepOf, type Recipe } from "./recipe.js";
import { runFitted } from "./run-recipe.js";

const FORMAT = "faultcast-model";
const FORMAT_VERSION = 1;
const DAMAGED = "It is damaged: its content is not what was saved. Train it again.";

/** JSON would quietly turn a typed array or a map into another thing, and NaN into null. */
function refuseLoss(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const own = this[key];
  const isKept =
    typeof own === "object"
      ? own === null || Array.isArray(own) || [Object.prototype, null].includes(Object.getPrototypeOf(own))
      : typeof own === "number"
        ? Number.isFinite(own)
        : typeof own !== "function" && typeof own !== "bigint";
  if (isKept) return value;
  const what = typeof own === "number" ? own : `a ${Object(own).constructor?.name}`;
  throw new InputError(`What "fit" returns must be plain JSON to be saved, and this model holds ${what}.`);
}

/** The text of a model's file. The checksum covers the values, so the file may be reformatted. */
export function serialiseModel(model: Model): string {
  const { recipe, metrics, provenance, details, steps, learner } = model;
  JSON.stringify([steps, learner, details], refuseLoss);
  const content = { recipe, metrics, provenance, details, steps, learner };
  const file = { format: FORMAT, version: FORMAT_VERSION, checksum: hashJson(content), ...content };
  const lines = Object.entries(file).map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`);
  return `{\n${lines.join(",\n")}\n}\n`;
}

/** Writes a model whole or not at all, and never over what it was trained from. */
export async function saveModel(model: Model, path: string, options: WriteOptions = {}): Promise<void> {
  if (!isRecord(model) || !isRecord(model.recipe) || !isRecord(model.provenance))
    throw new InputError("saveModel takes a model, as `train` and `loadModel` give it, and then a path.");
  return withFiles({ inputs: inputsOf(model, options) }, () => writeOutput(path, serialiseModel(model)));
}

/** Each step and learner knows the shape of its own state, so the surest check of those is to score two rows. */
function checkParts(model: Model): void {
  const { recipe, metrics, steps, details, provenance } = model;
  const tables = [...provenance.sources, ...(provenance.target === null ? [] : [provenance.target])];
  assert(metrics.length > 0 && metrics.every((name) => typeof name === "string"));
  assert(tables.every(({ name, rows }) => typeof name === "string" && Number.isInteger(rows)));
  assert(Number.isInteger(provenance.seed) && typeof details === "object" && details !== null);
  assert(steps.length === recipe.steps.map(stepOf).filter(isFeatureStep).length);
  const x = fromRows([metrics.map(() => 1), metrics.map(() => 2)]);
  const target = hideLabels({ metrics, x, size: Float64Array.of(1, 2), sizeMetric: metrics[0]! });
  runFitted(model, target);
}

/** Checks the JSON of a model's file. Its own parts, if it has any, come from one of `modules`. */
export function validateModel(json: unknown, modules: readonly Recipe[]): Model {
  const { format, version, checksum, ...content } = { ...(json as Record<string, unknown>) };
  if (format !== FORMAT) throw new InputError('It is not a model. Make one with "faultcast train".');
  if (typeof version === "number" && version > FORMAT_VERSION) {
    throw new InputError(
      `It has the newer format version ${version}, and faultcast ${VERSION} reads up to ${FORMAT_VERSION}. Upgrade faultcast.`,
    );
  }
  if (version !== FORMAT_VERSION || checksum !== hashJson(content)) throw new InputError(DAMAGED);
  const model = { ...(content as Model), recipe: reviveRecipe(content["recipe"], modules) };
  try {
    checkParts(model);
  } catch (cause) {
    throw cause instanceof OwnCodeError ? cause : new InputError(DAMAGED, { cause });
  }
  return model;
}

const modulesOf = async (method: unknown): Promise<Recipe[]> =>
  isModulePath(method) ? [await loadModule(method)] : [];

/** Opens the model that a call names, and refuses the options that would train another. */
export async function openModel(
  model: string | Model,
  { method, set, source }: Partial<Record<"method" | "set" | "source", unknown>>,
): Promise<Model> {
  const trained = "A model is already trained, so --model goes without --source, --method and --set.";
  if ((method !== undefined && !isModulePath(method)) || set !== undefined || source !== undefined)
    throw new InputError(trained);
  if (typeof model !== "string" && !model.recipe.module && method === undefined) return model;
  const opened =
    typeof model === "string"
      ? await loadModel(model, { method })
      : { ...model, recipe: reviveRecipe(model.recipe, await modulesOf(method)) };
  const [given] = await modulesOf(method);
  // A module of built-in parts leaves no hash in its models, and only its name ties the two.
  if (given && !opened.recipe.module && given.name !== opened.recipe.name) throw new InputError(trained);
  return opened;
}

/** Reads a model. One that was trained with the user's own module needs that module's path as `method`. */
export async function loadModel(
  path: string,
  { method }: { readonly method?: string | undefined } = {},
): Promise<Model> {
  const modules = await modulesOf(method);
  return readJsonFile(path, "model", (json) => validateModel(json, modules));
}
