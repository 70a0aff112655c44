import { InputError } from "../base/errors.js";
import { packageFile } from "../base/package.js";
import { count, listNames } from "../base/text.js";
import { metricKey } from "../tables/column-names.js";
import { mergeNotes, type Project } from "../tables/project.js";
import { rankShares } from "../math/ranks.js";
import type { MethodOptions } from "../methods/method-options.js";
import { loadModel, openModel } from "../methods/model-file.js";
import { scoreModel, type Model } from "../methods/model.js";
import { poseProblem } from "../methods/problem.js";
import { learnerOf, traitsOf, type Recipe } from "../methods/recipe.js";
import { resolveMethod } from "../methods/resolve-method.js";
import { runRecipe, type Run } from "../methods/run-recipe.js";
import type { Repository } from "../repository/open-repository.js";
import { findInCorpus, readCorpus, readManifest } from "./corpus.js";
import { toProject } from "./features.js";
import { MODEL_METRICS, isModelName, keepMetrics, recipeOf, type ModelName } from "./models.js";
import type { Snapshot } from "./tracked.js";

export type ModelOptions = Pick<MethodOptions, "source" | "method" | "set" | "seed"> & {
  /** A model that was trained on mined tables, or its file. */
  readonly model?: string | Model;
};

export type Ordering = {
  /** Each function's risk, in a form that adds up over a file. */
  readonly values: Float64Array;
  /** What it is worth to read code with this much risk and this many lines. */
  readonly priority: (risk: number, lines: number) => number;
};

export type Risks = Ordering & {
  readonly method: string;
  /** Which model ran and what it learned from, as a sentence. */
  readonly model: string;
  /** The names of the user's tables that it learned from, or null for a built-in model. */
  readonly tables: readonly string[] | null;
  readonly notes: readonly string[];
};

/** @internal */
export type Ranker = (snapshot: Snapshot, name: string, repository: Repository | null) => Promise<Risks>;

// Both were chosen on the corpus's earlier years.
/** Opening a function costs as much as reading this many lines. Without it, one-liners would come first. */
const OVERHEAD_LINES = 5;
/** Spreads the odds of a rank about as widely as the history model's own odds. */
const RANK_POWER = 0.6;

const oddsOf = (share: number): number => share / Math.max(1 - share, 1e-12);

/**
 * Risk for each line read, since plain risk would pick the longest functions. Methods scale their scores too
 * differently to be divided by lines, so all but the built-in recipes are judged by their ranks.
 */
export function orderingOf({ model, scores }: Run): Ordering {
  const { name, learner } = model.recipe;
  if (learnerOf(learner).unsupervised) return { values: rankShares(scores), priority: (risk) => risk };
  const values = isModelName(name)
    ? scores.map(oddsOf)
    : rankShares(scores).map((share) => oddsOf(share) ** RANK_POWER);
  return { values, priority: (risk, lines) => risk / (lines + OVERHEAD_LINES) };
}

const UNRANKED: Ordering = { values: new Float64Array(), priority: (risk) => risk };

function useModel(model: Model, target: Project): Ordering & { notes: readonly string[] } {
  const measured = new Set(target.metrics.map(metricKey));
  const lacking = model.metrics.filter((name) => !measured.has(metricKey(name)));
  if (lacking.length > 0) {
    throw new InputError(
      `The model needs ${listNames(lacking)}, which cannot be measured in ${target.name}. ` +
        'It must be trained on tables from "faultcast mine", and history metrics need the full history.',
    );
  }
  if (target.x.rows === 0) return { ...UNRANKED, notes: [] };
  const run = scoreModel(model, keepMetrics(target, model.metrics));
  return { ...orderingOf(run), notes: run.notes };
}

/** Fits a recipe and ranks the target. A built-in recipe reads only its own metrics. */
export function learnFrom(
  recipe: Recipe,
  sources: readonly Project[],
  target: Project,
  seed?: number,
): Ordering & { notes: readonly string[] } {
  if (target.x.rows === 0) return { ...UNRANKED, notes: [] };
  const { name } = recipe;
  const narrow = (project: Project): Project => {
    const narrowed = isModelName(name) ? keepMetrics(project, MODEL_METRICS[name]) : project;
    // A foreign table stays whole, so that the refusal can say what it holds.
    return narrowed.metrics.length > 0 ? narrowed : project;
  };
  const problem = poseProblem(sources.map(narrow), narrow(target));
  const run = runRecipe(recipe, problem, { seed });
  return { ...orderingOf(run), notes: [...problem.notes, ...run.notes, ...run.remarks] };
}

function modelFor({ hasHistory }: Snapshot, asked: ModelName | undefined): ModelName {
  if (asked === "history" && !hasHistory)
    throw new InputError("The history model needs the history, which is not there. Leave --method out.");
  return asked ?? (hasHistory ? "history" : "static");
}

const describeInputs = (name: ModelName): string =>
  name === "history" ? "the code and two years of its commits" : "the code alone";

function builtInRanker(asked: ModelName | undefined): Ranker {
  return async (snapshot, name) => {
    const method = modelFor(snapshot, asked);
    const saved = await loadModel(packageFile("corpus", `${method}-model.json`));
    const model = `The built-in ${method} model reads ${describeInputs(method)}. It learned from ${readManifest().length} public repositories.`;
    return { ...useModel(saved, toProject(snapshot, name)), method, model, tables: null };
  };
}

function savedRanker(saved: Model): Ranker {
  const method = saved.recipe.name;
  const tables = saved.provenance.sources.map(({ name }) => name);
  const model = `A saved ${method} model, which learned from ${count(tables.length, "table")}.`;
  return async (snapshot, name) => ({
    ...useModel(saved, toProject(snapshot, name)),
    method,
    model,
    tables,
  });
}

function corpusRanker(recipe: Recipe, seed: number | undefined): Ranker {
  return async (snapshot, name, repository) => {
    const { supervised } = traitsOf(recipe);
    const twin =
      supervised && repository ? await findInCorpus(repository, snapshot.revision!.hash) : undefined;
    const target = toProject(snapshot, name);
    const sources = supervised ? readCorpus().filter((project) => project.name !== twin?.name) : [];
    const { notes, ...ordering } = learnFrom(
      recipe,
      sources.map((source) => keepMetrics(source, target.metrics)),
      target,
      seed,
    );
    const model = supervised
      ? `${recipe.name} learned from a sample of the functions of ${sources.length} public repositories.`
      : `${recipe.name} learns from no other project.`;
    const leftOut = twin
      ? [`This repository is in the corpus (${twin.url}), so its own rows were left out of training.`]
      : [];
    return { ...ordering, method: recipe.name, model, tables: [], notes: [...leftOut, ...notes] };
  };
}

function sourceRanker(
  chosen: Recipe | ModelName | undefined,
  sources: readonly Project[],
  seed: number | undefined,
): Ranker {
  return async (snapshot, name) => {
    const recipe = typeof chosen === "object" ? chosen : recipeOf(modelFor(snapshot, chosen));
    const { notes, ...ordering } = learnFrom(recipe, sources, toProject(snapshot, name), seed);
    const tables = sources.map((source) => source.name);
    const model = `The ${recipe.name} model learned from ${listNames(tables, 4)}.`;
    return {
      ...ordering,
      method: recipe.name,
      model,
      tables,
      notes: [...mergeNotes(sources), ...notes],
    };
  };
}

/** Settles which model is to run, and checks the options before any long work starts. @internal */
export async function chooseRanker({ model, method, set, source, seed }: ModelOptions): Promise<Ranker> {
  if (model !== undefined) return savedRanker(await openModel(model, { method, set, source }));
  const isBuiltIn = method === undefined || isModelName(method);
  if (isBuiltIn && set !== undefined)
    throw new InputError('--set needs a --method from "faultcast methods".');
  const chosen = isBuiltIn ? method : await resolveMethod(method, set);
  if (source !== undefined) {
    const { readProjects } = await import("../tables/read-project.js");
    return sourceRanker(chosen, await readProjects([source].flat()), seed);
  }
  return typeof chosen === "object" ? corpusRanker(chosen, seed) : builtInRanker(chosen);
}
