import type { SettingValue } from "../parts/contracts/settings.js";
import { LEARNERS, STEPS } from "../parts/registry.js";
import { definitionsOf, traitsOf, validateRecipe, type Method, type Part, type Traits } from "./recipe.js";
import { METHODS } from "./recipes/index.js";
import { DEFAULT_METHOD } from "./resolve-method.js";

export type SettingDescription = {
  /** The key for `--set`. */
  readonly name: string;
  /** The step or learner that it belongs to. */
  readonly part: string;
  readonly value: SettingValue;
  readonly accepts: string;
  readonly summary: string;
};

export type MethodDescription = Method &
  Traits & { readonly default: boolean; readonly settings: readonly SettingDescription[] };

export type PartDescription = {
  readonly kind: string;
  /** `--set role=kind` puts it into a method. */
  readonly role: string;
  readonly summary: string;
  readonly settings: readonly SettingDescription[];
};

export type MethodsResult = {
  readonly kind: "methods";
  readonly methods: readonly MethodDescription[];
  /** The steps and learners that recipes are made of. */
  readonly parts: readonly PartDescription[];
  readonly notes: readonly string[];
};

type Definition = ReturnType<typeof definitionsOf>[number];

function describeSettings({ kind, settings }: Definition, values?: Part): SettingDescription[] {
  return Object.entries(settings).map(([name, { initial, accepts, summary }]) => ({
    name,
    part: kind,
    value: values?.[name] ?? initial,
    accepts,
    summary,
  }));
}

function describeMethod(method: Method): MethodDescription {
  const recipe = validateRecipe(method);
  const values = [...recipe.steps, recipe.learner];
  const settings = definitionsOf(recipe).flatMap((definition, i) => describeSettings(definition, values[i]));
  return { ...method, ...recipe, ...traitsOf(recipe), default: method.name === DEFAULT_METHOD, settings };
}

/** Every method with its paper and settings, and every step and learner. */
export function methods(): MethodsResult {
  const parts = [...STEPS, ...LEARNERS].map((definition) => ({
    kind: definition.kind,
    role: "role" in definition ? definition.role : "learner",
    summary: definition.summary,
    settings: describeSettings(definition),
  }));
  return { kind: "methods", methods: METHODS.map(describeMethod), parts, notes: [] };
}
