import { basename } from "node:path";
import { InputError } from "../base/errors.js";
import { hashJson } from "../base/json.js";
import { groupDigits, listNames } from "../base/text.js";
import type { SettingValue } from "../parts/contracts/settings.js";
import { applySettings, type SettingValues } from "./apply-settings.js";
import { readJsonFile } from "./json-file.js";
import { isModulePath, loadModule } from "./own/module.js";
import { definitionsOf, validateRecipe, type Recipe } from "./recipe.js";
import { METHODS } from "./recipes/index.js";

/** A method's name, the path of a recipe in JSON or of a module, or a recipe. */
export type MethodChoice = string | Recipe;

/** Each setting with the values to try. */
export type Sweeps = Readonly<Record<string, SettingValue | readonly SettingValue[]>>;

export const DEFAULT_METHOD: string = METHODS[0]!.name;

async function findRecipe(method: MethodChoice): Promise<Recipe> {
  if (typeof method !== "string") return validateRecipe(method);
  if (isModulePath(method)) return loadModule(method);
  if (/\.json$/i.test(method)) {
    const name = basename(method).slice(0, -".json".length);
    return readJsonFile(method, "recipe", (json) => validateRecipe(Object.assign({ name }, json)));
  }
  const found = METHODS.find(({ name }) => name === method.trim().toLowerCase());
  if (found) return validateRecipe(found);
  const names = listNames(
    [...METHODS.map(({ name }) => name), "a recipe's .json file", "a module's .mjs file"],
    Infinity,
    "or",
  );
  throw new InputError(`There is no method ${JSON.stringify(method)}. Use ${names}.`);
}

const MOST_COMBINATIONS = 10_000;

function combinations(sweeps: Sweeps): SettingValues[] {
  const total = Object.values(sweeps).reduce<number>((all, values) => all * [values].flat().length, 1);
  if (total > MOST_COMBINATIONS) {
    throw new InputError(
      `--set gives ${groupDigits(total)} combinations, and the limit is ${groupDigits(MOST_COMBINATIONS)}. Use fewer values.`,
    );
  }
  return Object.entries(sweeps).reduce<SettingValues[]>(
    (partial, [key, values]) =>
      partial.flatMap((rest) => [values].flat().map((value) => ({ ...rest, [key]: value }))),
    [{}],
  );
}

/**
 * One recipe for each method and each combination of the settings that it has, named as in `tca-hybrid k=5`.
 * The name `all` stands for every registered method. A setting that no method has is an error.
 */
export async function expandMethods(
  methods: readonly MethodChoice[],
  sweeps: Sweeps = {},
): Promise<Recipe[]> {
  const chosen = await Promise.all(
    methods.flatMap<MethodChoice>((method) => (method === "all" ? METHODS : [method])).map(findRecipe),
  );
  const unused = new Set(Object.keys(sweeps));
  const recipes = new Map<string, Recipe>();
  for (const original of chosen) {
    for (const settings of combinations(sweeps)) {
      const { recipe, used } = applySettings(original, settings);
      for (const key of used) unused.delete(key);
      const name = [recipe.name, ...used.map((key) => `${key}=${settings[key]}`)].join(" ");
      if (hashJson(recipes.get(name) ?? { ...recipe, name }) !== hashJson({ ...recipe, name })) {
        throw new InputError(`Two different methods are named ${name}. Give each recipe its own "name".`);
      }
      recipes.set(name, { ...recipe, name });
    }
  }
  for (const key of unused) {
    const offered = new Set(chosen.flatMap(definitionsOf).flatMap(({ settings }) => Object.keys(settings)));
    throw new InputError(
      offered.has(key)
        ? `The setting ${key} belongs to a part that the other settings switch off.`
        : `There is no setting ${JSON.stringify(key)} in ${listNames(
            chosen.map(({ name }) => name),
            4,
            "or",
          )}. ` + `The settings are: ${listNames([...offered], 24) || "none"}. See "faultcast methods".`,
    );
  }
  return [...recipes.values()];
}

/** The one recipe that a method and its settings stand for. It keeps the method's name. */
export async function resolveMethod(
  method: MethodChoice = DEFAULT_METHOD,
  settings: Sweeps = {},
): Promise<Recipe> {
  if (method === "all" || combinations(settings).length !== 1) {
    throw new InputError(
      'This takes one method, and one value for each setting. Compare several with "evaluate".',
    );
  }
  const original = await findRecipe(method);
  const [recipe] = await expandMethods([original], settings);
  return { ...recipe!, name: original.name };
}
