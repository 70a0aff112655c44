import { InputError } from "../base/errors.js";
import type { Json } from "../base/json.js";
import { reuse } from "../base/reuse.js";
import type { Context, FeatureStep, RowStep, Scores } from "../parts/contracts/parts.js";
import {
  TARGET_FILE,
  appendTraining,
  fileRows,
  filesOf,
  hideLabels,
  stackLater,
  type Known,
  type FitData,
  type Training,
  type Unlabelled,
} from "../parts/contracts/data.js";
import { joinColumns, row, takeRows, zeros, type Indices, type Matrix } from "../math/matrix.js";
import { DEFAULT_SEED, seededRandom } from "../math/random.js";
import { take } from "../math/vector.js";
import { ignoresSources } from "./pose-for.js";
import type { Problem } from "./problem.js";
import { isFeatureStep, learnerOf, stepOf, traitsOf, type Part, type Recipe } from "./recipe.js";

/** A recipe and all that it learnt, as plain JSON. */
export type FittedRecipe = {
  readonly recipe: Recipe;
  /** The metrics that it reads, in order. */
  readonly metrics: readonly string[];
  /** The state of each step that changes columns. Those come first in a recipe. */
  readonly steps: readonly unknown[];
  readonly learner: unknown;
  /** What the parts chose or measured, such as tuned parameters. */
  readonly details: Readonly<Record<string, Json>>;
};

export type RunOptions = {
  readonly known?: Known | null;
  readonly seed?: number;
  readonly repeat?: number;
  readonly fold?: number;
};

export type Fit = {
  readonly model: FittedRecipe;
  /** The target as the learner sees it. */
  readonly transformed: Unlabelled;
  readonly notes: readonly string[];
  /** What the parts chose, in words. */
  readonly remarks: readonly string[];
};

export type Run = Fit & Scores;

type Log = { readonly notes: string[]; readonly remarks: string[]; readonly details: Record<string, Json> };

const emptyLog = (): Log => ({ notes: [], remarks: [], details: {} });

function addToLog(log: Log, { notes, remarks, details }: Log): void {
  log.notes.push(...notes);
  log.remarks.push(...remarks);
  Object.assign(log.details, details);
}

function contextFor({ cache }: Problem, path: readonly (number | string)[], log: Log): Context {
  return {
    random: (stream = "") => seededRandom(...path, stream),
    once<T>(owner: object, key: string, compute: () => T): T {
      const results = cache.get(owner) ?? new Map<string, unknown>();
      cache.set(owner, results);
      if (!results.has(key)) results.set(key, compute());
      return results.get(key) as T;
    },
    note: (text) => void log.notes.push(text),
    remark: (text) => void log.remarks.push(text),
    record: (name, value) => void (log.details[name] = value),
  };
}

/** A relative step needs nothing but the file, so it gives the same whichever files stand beside it. */
function applyToFile(step: FeatureStep, fitted: unknown, x: Matrix): Matrix {
  const apply = (): Matrix => step.apply(fitted, x);
  return step.relative ? reuse(x, step.kind, [step, fitted], apply) : apply();
}

function transformTarget(step: FeatureStep, fitted: unknown, target: Unlabelled): Unlabelled {
  const metrics = step.rename?.(fitted, target.metrics) ?? target.metrics;
  return hideLabels({ ...target, metrics, x: applyToFile(step, fitted, target.x) });
}

function applyToSources(step: FeatureStep, fitted: unknown, train: Training): Matrix {
  const files = step.relative ? fileRows(train) : [];
  if (files.length < 2) return step.apply(fitted, train.x);
  let result: Matrix | undefined;
  for (const rows of files) {
    const part = step.apply(fitted, takeRows(train.x, rows));
    result ??= zeros(train.x.rows, part.columns);
    for (let i = 0; i < rows.length; i++) result.data.set(row(part, i), rows[i]! * part.columns);
  }
  return result!;
}

function transformSources(step: FeatureStep, fitted: unknown, train: Training): Training {
  const tables = step.relative && filesOf(train);
  if (!tables) return { ...train, x: applyToSources(step, fitted, train) };
  return reuse(train, step.kind, [step, fitted], () =>
    stackLater(
      tables.map((x) => applyToFile(step, fitted, x)),
      train,
    ),
  );
}

type Transformed = Log & { readonly task: FitData; readonly fitted: unknown };

/** A column step's seed leaves the fold out, so that all folds share its work. */
function runFeatureStep(
  part: Part,
  task: FitData,
  problem: Problem,
  options: Required<RunOptions>,
): Transformed {
  const step = stepOf(part) as FeatureStep;
  const known = step.readsKnown ? options.known : null;
  const log = emptyLog();
  const path = [options.seed, options.repeat, part.kind];
  const context = contextFor(problem, path, log);
  const compute = (): Transformed => {
    const { fitted, train } = step.fit({ train: task.train, target: task.target, known }, part, context);
    const transformed = {
      train: train ?? transformSources(step, fitted, task.train),
      target: transformTarget(step, fitted, task.target),
    };
    return { ...log, task: transformed, fitted };
  };
  return known ? compute() : context.once(task, JSON.stringify([part, step.random ? path : null]), compute);
}

/** Known rows join late, so that every column step has treated them as the target rows that they are. */
export function joinKnown({ train, target }: FitData, known: Known | null): Training {
  if (!known) return train;
  const x = takeRows(target.x, known.rows);
  const lacking = train.x.columns - x.columns;
  const rows = {
    x: lacking > 0 ? joinColumns([x, zeros(x.rows, lacking)]) : x,
    y: known.y,
    weights: new Float64Array(known.y.length).fill(1),
    files: new Int32Array(known.y.length).fill(TARGET_FILE),
  };
  return train.y.length === 0 ? rows : appendTraining(train, rows);
}

/** Fits a recipe that `validateRecipe` or `resolveMethod` gave. */
export function fitRecipe(recipe: Recipe, problem: Problem, options: RunOptions = {}): Fit {
  const { known = null, seed = DEFAULT_SEED, repeat = 0, fold = 0 } = options;
  const { supervised, needsKnown } = traitsOf(recipe);
  const { startsAlone, pairsMetrics, ignoresTarget } = learnerOf(recipe.learner);
  if (pairsMetrics && recipe.steps.length > 0) {
    throw new InputError(
      `${recipe.learner.kind} pairs the metrics as they are in the files, so it takes no steps.`,
    );
  }
  if (supervised && problem.train.y.length === 0 && !(startsAlone && recipe.steps.every(ignoresSources))) {
    throw new InputError(`${recipe.name} learns from other projects. Name them with --source.`);
  }
  if (needsKnown && !known?.y.length) {
    throw new InputError(
      `${recipe.name} learns from labelled rows of the target, so it needs --known rows in "predict".`,
    );
  }
  const log = emptyLog();
  const contextOf = ({ kind }: Part, into = log): Context =>
    contextFor(problem, [seed, repeat, fold, kind], into);

  let task: FitData = problem;
  const steps = recipe.steps
    .filter((part) => isFeatureStep(stepOf(part)))
    .map((part) => {
      const result = runFeatureStep(part, task, problem, { known, seed, repeat, fold });
      addToLog(log, result);
      task = result.task;
      return result.fitted;
    });

  const { target } = task;
  let train = joinKnown(task, supervised ? known : null);
  for (const part of recipe.steps.slice(steps.length)) {
    train = (stepOf(part) as RowStep).run({ train, target }, part, contextOf(part));
  }
  const learn = (): Log & { readonly learner: unknown } => {
    const own = emptyLog();
    const data = { train, target, others: problem.others };
    return {
      ...own,
      learner: learnerOf(recipe.learner).fit(data, recipe.learner, contextOf(recipe.learner, own)),
    };
  };
  const { learner, ...learnt } = ignoresTarget
    ? reuse(train, JSON.stringify(recipe.learner), [target.sizeMetric, ...target.metrics], learn)
    : learn();
  addToLog(log, learnt);
  const model = { recipe, metrics: problem.target.metrics, steps, learner, details: log.details };
  return { model, transformed: target, notes: log.notes, remarks: log.remarks };
}

const isBroken = (score: number): boolean => !Number.isFinite(score);

function scoreTransformed(
  { recipe, learner }: FittedRecipe,
  transformed: Unlabelled,
  rows?: Indices,
): Scores {
  const result = learnerOf(recipe.learner).score(learner, transformed);
  if (result?.scores?.length !== transformed.x.rows || result.flagged?.length !== transformed.x.rows)
    throw new InputError(`The learner ${recipe.learner.kind} must give a score and a flag for each row.`);
  const broken = result.scores.findIndex(isBroken);
  if (broken < 0) return result;
  if (recipe.module)
    throw new InputError(
      `${recipe.name} gave ${result.scores[broken]} as a score. Every score must be a finite number.`,
    );
  throw new InputError(
    `${recipe.name} cannot score data row ${(rows?.[broken] ?? broken) + 1} of the target: its values lie too far from the sources'.`,
  );
}

/** Fits a recipe and scores every row of the problem's target. */
export function runRecipe(recipe: Recipe, problem: Problem, options: RunOptions = {}): Run {
  const fit = fitRecipe(recipe, problem, options);
  return { ...fit, ...scoreTransformed(fit.model, fit.transformed) };
}

/** The same, for a learner that scores each row by itself. The run knows only the given rows of the target. */
export function runOnRows(recipe: Recipe, problem: Problem, rows: Indices, options: RunOptions): Run {
  const fit = fitRecipe(recipe, problem, options);
  const { x, size } = fit.transformed;
  const transformed = hideLabels({
    ...fit.transformed,
    x: takeRows(x, rows),
    size: size && take(size, rows),
  });
  return { ...fit, transformed, ...scoreTransformed(fit.model, transformed, rows) };
}

/** Scores a target whose columns are the model's metrics, in the model's order. */
export function runFitted(model: FittedRecipe, target: Unlabelled): Run {
  const transformed = model.steps.reduce<Unlabelled>(
    (current, fitted, i) => transformTarget(stepOf(model.recipe.steps[i]!) as FeatureStep, fitted, current),
    target,
  );
  return { model, transformed, notes: [], remarks: [], ...scoreTransformed(model, transformed) };
}
