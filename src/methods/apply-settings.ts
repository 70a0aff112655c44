import { InputError } from "../base/errors.js";
import { listNames } from "../base/text.js";
import type { Step } from "../parts/contracts/parts.js";
import { readSwitch, type SettingValue } from "../parts/contracts/settings.js";
import { ROLES } from "../parts/contracts/parts.js";
import { STEPS } from "../parts/registry.js";
import {
  definitionsOf,
  stepOf,
  hasOwnParts,
  partsOf,
  traitsOf,
  validateRecipe,
  withParts,
  type Recipe,
} from "./recipe.js";

export type SettingValues = Readonly<Record<string, SettingValue>>;

/** Makes `replacement` the recipe's only step among those that `matches` picks, or removes them all. */
function replaceSteps(recipe: Recipe, matches: (step: Step) => boolean, replacement: Step | null): Recipe {
  const steps = recipe.steps.filter((part) => !matches(stepOf(part)) || part.kind === replacement?.kind);
  if (replacement && !steps.some(({ kind }) => kind === replacement.kind)) {
    const earlier = steps.findLastIndex(
      (part) => ROLES.indexOf(stepOf(part).role) <= ROLES.indexOf(replacement.role),
    );
    steps.splice(earlier + 1, 0, { kind: replacement.kind });
  }
  return { ...recipe, steps };
}

/** `learner=bagging`, `resample=adasyn`, `align=none` or `smote=off`. Undefined for any other key. */
function changeParts(recipe: Recipe, key: string, value: SettingValue): Recipe | undefined {
  const word = String(value).toLowerCase();
  const on = readSwitch(value);
  if (key === "learner")
    return word === recipe.learner.kind ? recipe : { ...recipe, learner: { kind: word } };
  const named = STEPS.find(({ kind }) => kind === key);
  if (named) {
    if (on === undefined)
      throw new InputError(`The step ${key} can be on or off, not ${JSON.stringify(value)}.`);
    return replaceSteps(recipe, (step) => step === named, on ? named : null);
  }
  const candidates = STEPS.filter(({ role }) => role === key);
  if (candidates.length === 0) return undefined;
  if (on && recipe.steps.some((part) => stepOf(part).role === key)) return recipe;
  const chosen = candidates.find(({ kind }) => kind === word);
  if (chosen || on === false) return replaceSteps(recipe, ({ role }) => role === key, chosen ?? null);
  const options = listNames(["none", ...candidates.map(({ kind }) => kind)], Infinity, "or");
  throw new InputError(`The setting ${key} must be ${options}, not ${JSON.stringify(value)}.`);
}

/** `k=5`, or `tca.k=5` where two parts have a `k`. Undefined if no part has the setting. */
function changeValue(recipe: Recipe, key: string, value: SettingValue): Recipe | undefined {
  const name = key.slice(key.indexOf(".") + 1);
  const owners = definitionsOf(recipe).filter(
    ({ kind, settings }) => Object.hasOwn(settings, name) && (key === name || key === `${kind}.${name}`),
  );
  if (owners.length === 0) return undefined;
  if (new Set(owners).size > 1) {
    const options = listNames(
      owners.map(({ kind }) => `${kind}.${name}`),
      Infinity,
      "or",
    );
    throw new InputError(`Several parts of ${recipe.name} have a setting ${name}. Write ${options}.`);
  }
  const parts = partsOf(recipe).map((part) =>
    part.kind === owners[0]!.kind ? { ...part, [name]: value } : part,
  );
  return withParts(recipe, parts);
}

/** Applies the settings that the recipe has, and names them. Parts are swapped before values are set. */
export function applySettings(original: Recipe, settings: SettingValues): { recipe: Recipe; used: string[] } {
  const used = new Set<string>();
  let recipe = original;
  // A baseline that learns nothing stays itself when the methods beside it get another learner or step.
  for (const change of traitsOf(original).supervised ? [changeParts, changeValue] : [changeValue]) {
    for (const [key, value] of Object.entries(settings)) {
      const changed = used.has(key)
        ? undefined
        : change(recipe, key.toLowerCase().replace(/^alignment$/, "align"), value);
      if (!changed) continue;
      recipe = changed;
      used.add(key);
    }
  }
  if (!hasOwnParts(recipe)) recipe = { ...recipe, module: undefined };
  return { recipe: validateRecipe(recipe), used: Object.keys(settings).filter((key) => used.has(key)) };
}
