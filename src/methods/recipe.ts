import { InputError } from "../base/errors.js";
import { isRecord } from "../base/json.js";
import type { FeatureStep, Learner, Step } from "../parts/contracts/parts.js";
import { completePart, learnerOf, checkKinds, ownDefinition, stepOf, type Part } from "../parts/registry.js";

export { learnerOf, stepOf, type Part };

const RISKS = ["score", "odds", "rank", "rank-odds"] as const;

/** How rows are ordered when lines count. */
export type Order = {
  /** What a score counts as: itself on a scale of 0 to 1, its odds, its rank, or the odds of its rank. */
  readonly risk: (typeof RISKS)[number];
  /** The lines that opening a module costs beside its own. With null, risk is not divided by lines. */
  readonly openingLines: number | null;
  /** With no budget, a scan divides risk by the lines, but by no fewer than these. Without it, it does not divide. */
  readonly leastLines?: number;
};

export type Recipe = {
  readonly name: string;
  readonly steps: readonly Part[];
  readonly learner: Part;
  readonly order?: Order;
  /** The user's module that its own parts came from. This only names it: nothing is ever loaded from here. */
  readonly module?: { readonly file: string; readonly sha256: string };
};

export const partsOf = ({ steps, learner }: Recipe): Part[] => [...steps, learner];

export function withParts(recipe: Recipe, parts: readonly Part[]): Recipe {
  return { ...recipe, steps: parts.slice(0, -1), learner: parts.at(-1)! };
}

export const hasOwnParts = (recipe: Recipe): boolean => partsOf(recipe).some(ownDefinition);

/** A recipe that ships with the package. */
export type Method = Recipe & { readonly summary: string; readonly paper: string | null };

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

function validateOrder(order: unknown): Order {
  const { risk: given, openingLines, leastLines, ...stray } = isRecord(order) ? order : {};
  const risk = RISKS.find((known) => known === given);
  const isLines = (value: unknown): value is number =>
    typeof value === "number" && value >= 0 && value < Infinity;
  if (risk && (openingLines === null || isLines(openingLines)) && Object.keys(stray).length === 0) {
    if (leastLines === undefined) return { risk, openingLines };
    if (isLines(leastLines)) return { risk, openingLines, leastLines };
  }
  throw new InputError(
    `A recipe's "order" has a "risk" (${RISKS.join(", ")}), "openingLines" (0 or more, or null), perhaps "leastLines", and nothing else.`,
  );
}

/** What is wrong when a recipe names a module that was not given. */
export class MissingModule extends InputError {}

function validateModule(recipe: Readonly<Record<string, unknown>>): Pick<Recipe, "module"> {
  if (recipe["module"] === undefined) return {};
  const { file, sha256 } = isRecord(recipe["module"]) ? recipe["module"] : {};
  if (typeof file !== "string" || typeof sha256 !== "string")
    throw new InputError('A recipe cannot load a "module". Give the module itself as --method.');
  if (partsOf(recipe as Recipe).some((part) => isRecord(part) && ownDefinition(part)))
    return { module: { file, sha256 } };
  throw new MissingModule(
    `It needs the module ${JSON.stringify(file)}, as it was when its hash began ${JSON.stringify(sha256.slice(0, 12))}. Give that file as --method.`,
  );
}

/** Checks a recipe from anywhere, and writes out every setting, so that it means the same in any release. */
export function validateRecipe(recipe: unknown): Recipe {
  if (!isRecord(recipe) || typeof recipe["name"] !== "string" || !Array.isArray(recipe["steps"])) {
    throw new InputError('A recipe needs a "name", a list of "steps" and a "learner".');
  }
  const module = validateModule(recipe);
  const steps = recipe["steps"].map((step) => completePart(step, "step"));
  steps.forEach((step, i) => {
    if (i === 0 || !isFeatureStep(stepOf(step)) || isFeatureStep(stepOf(steps[i - 1]!))) return;
    throw new InputError(
      `The step ${step.kind} changes columns, so it must come before ${steps[i - 1]!.kind}, which changes rows.`,
    );
  });
  const learner = completePart(recipe["learner"], "learner");
  checkKinds([...steps, learner]);
  const order = recipe["order"] === undefined ? {} : { order: validateOrder(recipe["order"]) };
  return { name: recipe["name"], steps, learner, ...order, ...module };
}
