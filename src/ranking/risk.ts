import { InputError } from "../base/errors.js";
import { packageFile } from "../base/package.js";
import { count, listNames } from "../base/text.js";
import type { MethodOptions } from "../methods/method-options.js";
import { loadModel, openModel } from "../methods/model-file.js";
import { scoreModel, type Model } from "../methods/model.js";
import { orderingOf, type Ordering } from "../methods/order.js";
import { poseProblem } from "../methods/problem.js";
import { learnerOf, traitsOf, type Recipe } from "../methods/recipe.js";
import { resolveMethod } from "../methods/resolve-method.js";
import { runRecipe, type Run } from "../methods/run-recipe.js";
import { toProject } from "../mining/features.js";
import type { Snapshot } from "../mining/tracked.js";
import type { Repository } from "../repository/open-repository.js";
import { metricKey } from "../tables/column-names.js";
import { mergeNotes, type Project } from "../tables/project.js";
import { findInCorpus, readCorpus, readCorpusEntries } from "./corpus.js";
import {
  isModelName,
  keepMetrics,
  MODEL_METRICS,
  OPENING_LINES,
  recipeOf,
  type ModelName,
} from "./models.js";

type ModelOptions = MethodOptions & { readonly model?: string | Model | undefined };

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

/**
 * Risk for each line read, since plain risk would pick the longest functions. Methods scale their scores too
 * differently to be divided by lines, so a recipe with no order of its own is judged by its ranks.
 */
export function orderUnits(run: Run): Ordering {
  const { unsupervised } = learnerOf(run.model.recipe.learner);
  return orderingOf(
    run,
    unsupervised ? { risk: "rank", openingLines: null } : { risk: "rank-odds", openingLines: OPENING_LINES },
  );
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
  return { ...orderUnits(run), notes: run.notes };
}

/** Fits a recipe and ranks the target. */
export function learnFrom(
  recipe: Recipe,
  sources: readonly Project[],
  target: Project,
  seed?: number,
): Ordering & { notes: readonly string[] } {
  if (target.x.rows === 0) return { ...UNRANKED, notes: [] };
  const problem = poseProblem(sources, target);
  const run = runRecipe(recipe, problem, { seed });
  return { ...orderUnits(run), notes: [...problem.notes, ...run.notes, ...run.remarks] };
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
    const model = `The built-in ${method} model reads ${describeInputs(method)}. It learned from ${readCorpusEntries().length} public repositories.`;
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
    const used = typeof chosen === "object" ? chosen : modelFor(snapshot, chosen);
    const recipe = typeof used === "object" ? used : recipeOf(used);
    // A built-in model reads only its own metrics. A foreign table stays whole, so that the refusal can say what it holds.
    const narrow = (project: Project): Project => {
      const narrowed = typeof used === "object" ? project : keepMetrics(project, MODEL_METRICS[used]);
      return narrowed.metrics.length > 0 ? narrowed : project;
    };
    const { notes, ...ordering } = learnFrom(
      recipe,
      sources.map(narrow),
      narrow(toProject(snapshot, name)),
      seed,
    );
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
