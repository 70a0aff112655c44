import { InputError } from "../base/errors.js";
import { isRecord } from "../base/json.js";
import type { Given, Options, ValueType } from "../base/options/option.js";
import { number, orObject, path, text, whole } from "../base/options/types.js";
import { DEFAULT_SEED } from "../math/random.js";
import { TABLES } from "../tables/table-options.js";
import type { Model } from "./model.js";
import type { Recipe } from "./recipe.js";
import type { Sweeps } from "./resolve-method.js";

export const METHOD = orObject<Recipe>(text("name", "a name"), "a recipe");

export const MODEL = orObject<Model>(path("file"), "a model", (model, name) => {
  if ("provenance" in model && "recipe" in model) return;
  throw new InputError(`${name} is no model. Give the \`model\` that train returns, or what loadModel does.`);
});

const isSettingValue = (value: unknown): boolean => ["string", "number", "boolean"].includes(typeof value);

/** `readValue` reads what follows the equals sign on the command line. */
export function settings(readValue: (word: string) => unknown = String): ValueType<Sweeps> {
  return {
    accepts: "settings with their values, such as { k: 10 }",
    holds: (value): value is Sweeps => isRecord(value) && Object.values(value).flat().every(isSettingValue),
    schema: { type: "object" },
    placeholder: "key=value",
    parse(word) {
      const [, key, value] = /^\s*([^=\s]+)\s*=\s*(.*\S)\s*$/s.exec(word) ?? [];
      if (!key || !value)
        throw new InputError(`Write --set as key=value, such as k=10, not ${JSON.stringify(word)}.`);
      return { [key]: readValue(value) };
    },
    repeat(earlier, later) {
      const [key] = Object.keys(later as Sweeps);
      if (Object.hasOwn(earlier as Sweeps, key!)) throw new InputError(`${key} is already set.`);
      return { ...(earlier as Sweeps), ...(later as Sweeps) };
    },
  };
}

export const METHOD_OPTIONS = {
  source: { type: TABLES, help: "labelled tables to learn from, or folders of them", reads: "tables" },
  method: {
    type: METHOD,
    help: "a method from `faultcast methods`, a recipe's .json file, or your own module",
    reads: "file",
  },
  set: { type: settings(), help: "change a setting of the method; may be repeated" },
  seed: { type: whole(0), help: "the seed of every random choice", default: DEFAULT_SEED },
} as const satisfies Options;

export type MethodOptions = Given<typeof METHOD_OPTIONS>;

export const DECISION_OPTIONS = {
  costRatio: {
    type: number("n", "a number above 0", (ratio) => ratio > 0),
    help: "flag as if a missed defect costs n false alarms",
  },
  budget: {
    type: number("share", "a share of the lines, such as 20% or 0.2", (share) => share > 0 && share <= 1),
    help: "flag what to review within a share of the lines, such as 20%",
  },
  confidence: {
    type: number("share", "at least 0.5 and below 1", (share) => share >= 0.5 && share < 1),
    help: "call each row defective, clean or unsure, at a level such as 0.9",
  },
} as const satisfies Options;

export type DecisionOptions = Given<typeof DECISION_OPTIONS>;
