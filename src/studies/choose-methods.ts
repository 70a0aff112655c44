import { InputError } from "../base/errors.js";
import { hashJson } from "../base/json.js";
import type { ProgramName } from "../methods/own/program.js";
import { traitsOf } from "../methods/recipe.js";
import { expandMethods, resolveMethod, type MethodChoice, type Sweeps } from "../methods/resolve-method.js";
import { refusalOf, type Outcome } from "./summarise.js";
import type { Contender, Design } from "./trial.js";

const BASELINE = "size";
const SMALLEST_FIRST = "manual-up";

export type Chosen = {
  readonly recipes: readonly Contender[];
  /** The names of the methods that must run. Those that "all" or the baseline brought in may be left out. */
  readonly required: ReadonlySet<string>;
  /** The baseline that a budget brought in. It joins no test, so that a budget moves no p. */
  readonly beside: string | null;
  readonly notes: readonly string[];
};

/** The methods asked for, each swept over its settings, then the programs, and then the baseline. */
export async function chooseMethods(
  choices: readonly MethodChoice[],
  programs: readonly ProgramName[],
  sweeps: Sweeps | undefined,
  design: Design,
  hasBudget: boolean,
): Promise<Chosen> {
  if (choices.length + programs.length === 0) throw new InputError("Name at least one method.");
  if (choices.length === 0 && sweeps)
    throw new InputError("--set changes no program. Put its settings in its command.");
  const [empty] = Object.entries(sweeps ?? {}).find(([, values]) => [values].flat().length === 0) ?? [];
  if (empty !== undefined) throw new InputError(`Give the setting ${empty} at least one value.`);
  const [asked, baseline] = [await expandMethods(choices, sweeps), await resolveMethod(BASELINE)];
  const taken = [...asked.map(({ name }) => name), BASELINE, ...(hasBudget ? [SMALLEST_FIRST] : [])];
  const twin = programs.find(({ name }) => taken.includes(name));
  if (twin)
    throw new InputError(`The name ${twin.name} belongs to another method. Give your program another.`);
  const all = choices.includes("all");
  const own = asked.find(({ name }) => name === BASELINE);
  if (own && hashJson(own) !== hashJson(baseline)) {
    throw new InputError(`The name ${BASELINE} belongs to the baseline. Give your recipe another "name".`);
  }
  const unfit = asked.filter((recipe) => traitsOf(recipe).needsKnown && design !== "pooled");
  const why = "learns from sources and target labels together, which only --protocol pairs-pooled gives.";
  if (!all && unfit.length > 0) throw new InputError(`${unfit[0]!.name} ${why}`);
  const beside = hasBudget && !asked.some(({ name }) => name === SMALLEST_FIRST) ? SMALLEST_FIRST : null;
  const fit = asked.filter((recipe) => !unfit.includes(recipe) && !(all && recipe === own));
  const recipes: Contender[] = [...fit, ...programs.map(({ name, sha256 }) => ({ name, sha256 }))];
  if (all || !own) recipes.push(baseline);
  if (beside) recipes.push(await resolveMethod(beside));
  return {
    recipes,
    required: new Set([...(all ? [] : asked), ...programs].map(({ name }) => name)),
    beside,
    notes: unfit.map(({ name }) => `${name} is left out. It ${why}`),
  };
}

/** A method that runs nowhere is an error if it was asked for by name, and otherwise does not fit the study. */
export function dropUnfit(
  byMethod: readonly Outcome[][],
  chosen: Chosen,
): { fit: Outcome[][]; notes: string[] } {
  const notes = [...chosen.notes];
  const runsNowhere = (outcomes: Outcome[]): boolean => outcomes.every(refusalOf);
  for (const [first] of byMethod.filter(runsNowhere)) {
    const { name } = first![0].arm.recipe;
    if (chosen.required.has(name) || byMethod.every(runsNowhere)) throw new InputError(refusalOf(first!));
    notes.push(`${name} is left out. ${refusalOf(first!)}`);
  }
  return { fit: byMethod.filter((outcomes) => !runsNowhere(outcomes)), notes };
}
