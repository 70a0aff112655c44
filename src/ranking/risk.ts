import { InputError } from "../base/errors.js";
import { packageFile } from "../base/package.js";
import { count, listNames } from "../base/text.js";
import { findPulls, type Pulls } from "../methods/explain.js";
import type { MethodOptions } from "../methods/method-options.js";
import { loadModel, openModel } from "../methods/model-file.js";
import { scoreModel, type Model } from "../methods/model.js";
import { orderingOf, type Ordering } from "../methods/order.js";
import { poseProblem } from "../methods/problem.js";
import { learnerOf, traitsOf, type Order, type Recipe } from "../methods/recipe.js";
import { resolveMethod } from "../methods/resolve-method.js";
import { runRecipe, type Run } from "../methods/run-recipe.js";
import { toProject } from "../mining/features.js";
import type { Snapshot } from "../mining/tracked.js";
import type { Unlabelled } from "../parts/contracts/data.js";
import type { Repository } from "../repository/open-repository.js";
import { metricKey } from "../tables/column-names.js";
import { mergeNotes, type Project } from "../tables/project.js";
import { BASELINE_METRICS, BASELINES, spellBaseline } from "./baselines.js";
import { findInCorpus, readCorpus, readCorpusEntries } from "./corpus.js";
import { isModelName, keepMetrics, MODEL_METRICS, ORDER, recipeOf, type ModelName } from "./models.js";

type ModelOptions = MethodOptions & { readonly model?: string | Model | undefined };

type Scores = Ordering & { readonly pulls: () => Pulls; readonly notes: readonly string[] };

export type Risks = Scores & {
  readonly method: string;
  /** Which model ran and what it learned from, as a sentence. */
  readonly model: string;
  /** The names of the user's tables that it learned from, or null for a built-in model. */
  readonly tables: readonly string[] | null;
};

/** @internal */
export type Ranker = (snapshot: Snapshot, name: string, repository: Repository | null) => Promise<Risks>;

/** Methods scale their scores too differently to be divided by lines, so a recipe with no order of its own goes by its ranks. */
export function scoresOf(run: Run, target: Unlabelled, notes: readonly string[] = []): Scores {
  const usual: Order = learnerOf(run.model.recipe.learner).unsupervised
    ? { risk: "rank", openingLines: null }
    : { ...ORDER, risk: "rank-odds" };
  return { ...orderingOf(run, usual), pulls: () => findPulls(run, target), notes };
}

const NO_SCORES: Scores = {
  values: new Float64Array(),
  priority: (risk) => risk,
  prominence: (risk) => risk,
  pulls: () => ({ metrics: [], weights: [], pullsOf: () => new Float64Array() }),
  notes: [],
};

function useModel(model: Model, target: Project): Scores {
  const measured = new Set(target.metrics.map(metricKey));
  const lacking = model.metrics.filter((name) => !measured.has(metricKey(name)));
  if (lacking.length > 0) {
    throw new InputError(
      `The model needs ${listNames(lacking)}, which cannot be measured in ${target.name}. ` +
        'It must be trained on tables from "faultcast mine", and history metrics need the full history.',
    );
  }
  if (target.x.rows === 0) return NO_SCORES;
  const run = scoreModel(model, keepMetrics(target, model.metrics));
  return scoresOf(run, run.features, run.notes);
}

/** Fits a recipe and ranks the target. */
export function learnFrom(
  recipe: Recipe,
  sources: readonly Project[],
  target: Project,
  seed?: number,
): Scores {
  if (target.x.rows === 0) return NO_SCORES;
  const problem = poseProblem(sources, target);
  const run = runRecipe(recipe, problem, { seed });
  return scoresOf(run, problem.target, [...problem.notes, ...run.notes, ...run.remarks]);
}

export const orderByBaseline = (recipe: Recipe, snapshot: Snapshot): Scores =>
  learnFrom(recipe, [], toProject(snapshot, recipe.name, { [recipe.name]: BASELINE_METRICS[recipe.name]! }));

function baselineRanker(recipe: Recipe): Ranker {
  const method = spellBaseline(recipe.name);
  return async (snapshot) => {
    if (!snapshot.hasHistory) throw new InputError(`${method} needs the history, which is not there.`);
    return {
      ...orderByBaseline(recipe, snapshot),
      method,
      model: `${method} is a simple order, and no model.`,
      tables: [],
    };
  };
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
  // Size and random are methods for tables too, with settings of their own.
  const baseline = BASELINES.find(
    ({ name }) => spellBaseline(name) === method && !/^(size|random)$/.test(name),
  );
  if (baseline) return baselineRanker(baseline);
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
