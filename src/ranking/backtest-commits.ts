import { InputError } from "../base/errors.js";
import { count, listNames } from "../base/text.js";
import { sum } from "../math/vector.js";
import type { MethodOptions } from "../methods/method-options.js";
import { openModel } from "../methods/model-file.js";
import { scoreModel, trainModel, type Model } from "../methods/model.js";
import { resolveMethod } from "../methods/resolve-method.js";
import { changeProject, changesCode, countBlaming, labelCommits } from "../mining/changes/commit-table.js";
import { openReader, type RepositoryOptions } from "../mining/read-options.js";
import { wordingNotes } from "../mining/snapshot.js";
import { dateOf, YEAR } from "../repository/commit.js";
import { metricKey } from "../tables/column-names.js";
import { mergeNotes, type Project } from "../tables/project.js";
import { CHANGE_METRICS, changeRecipe, loadChangeModel } from "./change-model.js";
import { findInCorpus } from "./corpus.js";
import { judgeCommits, type CommitBacktestResult } from "./judge-commits.js";
import { keepMetrics } from "./models.js";

type ModelOptions = MethodOptions & { readonly model?: string | Model | undefined };

type Options = RepositoryOptions &
  ModelOptions & { readonly repo: string; readonly rev?: string | undefined; readonly days: number };

/** Earlier commits would say little about the repository as it is worked on now. */
const SPAN = 3 * YEAR;

type Chosen = {
  readonly isBuiltIn: boolean;
  readonly modelFor: (target: Project) => { readonly model: Model; readonly notes: readonly string[] };
};

/** Settles which model is to run, and checks the options before any long work starts. */
async function chooseModel({ model, method, set, source, seed }: ModelOptions): Promise<Chosen> {
  if (model !== undefined || (method ?? set ?? source) === undefined) {
    const saved = await (model === undefined ? loadChangeModel() : openModel(model, { method, set, source }));
    return { isBuiltIn: model === undefined, modelFor: () => ({ model: saved, notes: [] }) };
  }
  if (source === undefined)
    throw new InputError(
      'With --unit commit, --method and --set need a --source of tables from "faultcast mine --unit commit".',
    );
  if (method === undefined && set !== undefined)
    throw new InputError('--set needs a --method from "faultcast methods".');
  const recipe = method === undefined ? changeRecipe() : await resolveMethod(method, set);
  const { readProjects } = await import("../tables/read-project.js");
  const sources = await readProjects([source].flat());
  const modelFor: Chosen["modelFor"] = (target) => {
    const unlabelled = {
      ...(method === undefined ? keepMetrics(target, CHANGE_METRICS) : target),
      labels: null,
    };
    const trained = trainModel(recipe, sources, unlabelled, seed);
    // The rest are about the columns that the built-in recipe leaves out on purpose.
    return { ...trained, notes: [...mergeNotes(sources), ...(method === undefined ? [] : trained.notes)] };
  };
  return { isBuiltIn: false, modelFor };
}

function requireMetrics({ metrics }: Model, table: Project): void {
  const measured = new Set(table.metrics.map(metricKey));
  const lacking = metrics.filter((name) => !measured.has(metricKey(name)));
  if (lacking.length === 0) return;
  throw new InputError(
    `The model needs ${listNames(lacking)}, which a commit does not have. Train it on tables from "faultcast mine --unit commit".`,
  );
}

/** Scores the commits of three years, each from its own past, and checks the order against the fixes that followed. */
export async function backtestCommits(options: Options): Promise<CommitBacktestResult> {
  const { repo, rev, days } = options;
  const { isBuiltIn, modelFor } = await chooseModel(options);
  const reader = await openReader(repo, options);
  const { repository } = reader;
  const sample = await labelCommits(reader, { rev, days, span: SPAN }, options);
  await reader.cache.save();
  const commits = sample.commits.filter(changesCode);
  const table = changeProject(repository.name, commits);
  const { model, notes } = modelFor(table);
  requireMetrics(model, table);
  const y = Uint8Array.from(table.labels!, Number);
  const { scores } = scoreModel(model, keepMetrics(table, model.metrics));

  const sources = model.provenance.sources.map(({ name }) => name);
  const ownName = isBuiltIn
    ? (await findInCorpus(repository, sample.tip.hash))?.name
    : `${repository.folderName}-commits`;
  const familiar = sources.some((name) => name === ownName)
    ? ["The model has learned from this repository, so the result may flatter it."]
    : [];
  return {
    kind: "backtest-commits",
    repository: repository.name,
    from: dateOf(commits[0]!.time),
    date: dateOf(commits.at(-1)!.time),
    until: dateOf(sample.tip.time),
    days,
    method: model.recipe.name,
    model: isBuiltIn
      ? `The built-in change model learned from the commits of ${count(sources.length, "public repository", "public repositories")}.`
      : `The ${model.recipe.name} model learned from ${listNames(sources, 4)}.`,
    commits: commits.length,
    culprits: sum(y),
    fixes: countBlaming(commits),
    ...judgeCommits(y, scores, table.size!.values),
    excluded: sample.excluded,
    notes: [...sample.notes, ...notes, ...wordingNotes(sample, options), ...reader.bugNotes(), ...familiar],
  };
}
