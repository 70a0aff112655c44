import { InputError } from "../base/errors.js";
import { isRecord } from "../base/json.js";
import { listNames } from "../base/text.js";
import type { FeatureStep, Learner, Step } from "../parts/contracts/parts.js";
import type { SettingValue, Settings } from "../parts/contracts/settings.js";
import { LEARNERS } from "../parts/learners/index.js";
import { STEPS } from "../parts/steps/index.js";

/** A step or a learner, by its kind, with any of its settings. */
export type Part = { readonly kind: string; readonly [setting: string]: SettingValue };

export type Recipe = {
  readonly name: string;
  readonly steps: readonly Part[];
  readonly learner: Part;
};

/** A recipe that ships with the package. */
export type Method = Recipe & { readonly summary: string; readonly paper: string | null };

/** The roles of steps, in the order in which they usually run. */
export const ROLES: readonly Step["role"][] = [
  "normalise",
  "select",
  "align",
  "filter",
  "resample",
  "clean",
  "weight",
];

type Definition = { readonly kind: string; readonly settings: Settings };

function definitionOf<T extends Definition>(definitions: readonly T[], kind: unknown, what: string): T {
  const found = definitions.find((definition) => definition.kind === kind);
  if (found) return found;
  const kinds = definitions.map((definition) => definition.kind);
  throw new InputError(
    `There is no ${what} ${JSON.stringify(kind)}. Use ${listNames(kinds, Infinity, "or")}.`,
  );
}

export const stepOf = ({ kind }: Part): Step => definitionOf(STEPS, kind, "step");

export const learnerOf = ({ kind }: Part): Learner => definitionOf(LEARNERS, kind, "learner");

export const isFeatureStep = (step: Step): step is FeatureStep => "apply" in step;

/** The definitions of a recipe's steps, and then of its learner. */
export function definitionsOf(recipe: Recipe): (Step | Learner)[] {
  return [...recipe.steps.map(stepOf), learnerOf(recipe.learner)];
}

export type Traits = {
  /** It learns from labelled sources. */
  readonly supervised: boolean;
  /** It runs only where some of the target's labels are known. */
  readonly needsKnown: boolean;
  /** Training reads the target's metrics, so a model belongs to one target. */
  readonly adapts: boolean;
  /** A row's score depends on the other rows of the target. */
  readonly relative: boolean;
  /** A model contains training rows. */
  readonly holdsRows: boolean;
};

export function traitsOf(recipe: Recipe): Traits {
  const definitions = definitionsOf(recipe);
  return {
    supervised: !learnerOf(recipe.learner).unsupervised,
    needsKnown: learnerOf(recipe.learner).needsKnown === true,
    adapts: definitions.some(({ adapts }) => adapts),
    relative: definitions.some((definition) => "relative" in definition && definition.relative),
    holdsRows: definitions.some((definition) => "holdsRows" in definition && definition.holdsRows),
  };
}

function completePart(part: unknown, definitions: readonly Definition[], what: string): Part {
  if (!isRecord(part))
    throw new InputError(`A ${what} must be an object such as { "kind": "${definitions[0]!.kind}" }.`);
  const { kind, settings } = definitionOf(definitions, part["kind"], what);
  const stray = Object.keys(part).find((key) => key !== "kind" && !Object.hasOwn(settings, key));
  if (stray !== undefined) {
    const known = listNames(Object.keys(settings), Infinity) || "none";
    throw new InputError(`The ${what} ${kind} has no setting ${JSON.stringify(stray)}. It has ${known}.`);
  }
  const values = Object.entries(settings).map(([key, setting]) => {
    const given = part[key] ?? setting.initial;
    const value = typeof given === "object" ? undefined : setting.read(given as SettingValue);
    if (value !== undefined) return [key, value] as const;
    throw new InputError(
      `The setting ${key} of ${kind} must be ${setting.accepts}, not ${JSON.stringify(given)}.`,
    );
  });
  return { kind, ...Object.fromEntries(values) };
}

/** Checks a recipe from anywhere, and writes out every setting, so that it means the same in any release. */
export function validateRecipe(recipe: unknown): Recipe {
  if (!isRecord(recipe) || typeof recipe["name"] !== "string" || !Array.isArray(recipe["steps"])) {
    throw new InputError('A recipe needs a "name", a list of "steps" and a "learner".');
  }
  const steps = recipe["steps"].map((step) => completePart(step, STEPS, "step"));
  steps.forEach((step, i) => {
    if (i === 0 || !isFeatureStep(stepOf(step)) || isFeatureStep(stepOf(steps[i - 1]!))) return;
    throw new InputError(
      `The step ${step.kind} changes columns, so it must come before ${steps[i - 1]!.kind}, which changes rows.`,
    );
  });
  return { name: recipe["name"], steps, learner: completePart(recipe["learner"], LEARNERS, "learner") };
}
