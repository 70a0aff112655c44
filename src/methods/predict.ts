import { InputError } from "../base/errors.js";
import type { Json } from "../base/json.js";
import { count } from "../base/text.js";
import { seededRandom } from "../math/random.js";
import { standardRanks } from "../math/ranks.js";
import { descendingOrder } from "../math/sort-order.js";
import { range, sum, take } from "../math/vector.js";
import { auc } from "../measures/order.js";
import type { Verdict } from "../measures/uncertainty.js";
import type { Known, Unlabelled } from "../parts/contracts/data.js";
import { judgedRows, judgeTarget, type Accuracy } from "../measures/judge.js";
import { describeProject, type Project } from "../tables/project.js";
import type { ProblemProjects } from "../tables/read-project.js";
import { baselinesOf, decide, runAndDecide, type Decisions } from "./decide.js";
import { explainer } from "./explain.js";
import { importanceOf, type Importance } from "./importance.js";
import { addKnownRows } from "./known-rows.js";
import type { DecisionOptions } from "./method-options.js";
import { learntFrom, scoreModel, type Model } from "./model.js";
import { poseAcross, poseFor, readsSources } from "./pose-for.js";
import { traitsOf, type Recipe } from "./recipe.js";
import type { Run } from "./run-recipe.js";

type RankOptions = DecisionOptions & { readonly seed: number; readonly importance?: boolean | undefined };

export type RankedModule = {
  /** Counts the target's data rows from 1. */
  readonly row: number;
  readonly id: string;
  readonly rank: number;
  readonly score: number;
  readonly flagged: boolean;
  /** Lines of code, if the target has them. */
  readonly size: number | null;
  /** Up to three phrases such as "high loc". */
  readonly reasons: readonly string[];
  /** With known rows: the calibrated probability of a defect. */
  readonly probability?: number;
  /** With a confidence. */
  readonly verdict?: Verdict;
};

/** How the known rows were ranked, each by a model that did not learn its label. */
export type KnownAccuracy = {
  readonly rows: number;
  readonly defective: number;
  readonly auc: number | null;
  readonly sizeAuc: number | null;
};

export type PredictResult = DecisionOptions & {
  readonly kind: "predict";
  readonly method: string;
  readonly recipe: Recipe;
  readonly seed: number;
  readonly sources: readonly string[];
  readonly target: string;
  /** How many rows were ranked, how many of them are flagged, and how many known rows were given. */
  readonly counts: { readonly rows: number; readonly flagged: number; readonly known: number };
  readonly metrics: readonly string[];
  /** What the method chose or measured, such as tuned parameters. */
  readonly details: Readonly<Record<string, Json>>;
  readonly notes: readonly string[];
  /** Null unless the target has labels. */
  readonly accuracy: Accuracy | null;
  /** If asked for: each metric, the most important first. */
  readonly importance?: readonly Importance[];
  /** Null without known rows. */
  readonly knownAccuracy?: KnownAccuracy | null;
  /** In rank order: by score or, with a budget, by risk per line. */
  readonly modules: readonly RankedModule[];
};

type Projects = ProblemProjects & { readonly target: Project; readonly notes: readonly string[] };

/** The target with its known rows, and which of its rows to rank. */
type Subject = { readonly whole: Project; readonly known: Known | null; readonly rows: Int32Array };

type Outcome = {
  readonly run: Run;
  readonly decisions: Decisions;
  readonly features: Unlabelled;
  readonly seed: number;
  readonly sources: readonly string[];
  readonly notes: readonly string[];
};

/** Below this, a row's rank within its file is too coarse to mean much. */
const FEW_ROWS = 20;

function startNote({ name }: Recipe, { sizeMetric }: Unlabelled, known: Known | null): string {
  const start = `its starting model: more of any metric is riskier${sizeMetric === null ? "" : `, and more ${sizeMetric} above all`}`;
  return known
    ? `With no --source, ${name} learned from the known rows alone, beginning from ${start}.`
    : `With no --source, ${name} learned nothing, and ranks by ${start}. Labelled tables or --known rows let it learn.`;
}

function learnAndRank(
  recipe: Recipe,
  sources: readonly Project[],
  { whole, known, rows }: Subject,
  options: RankOptions,
): Outcome {
  const { seed, costRatio, budget, confidence } = options;
  const problem = poseFor(recipe, sources, whole);
  const judged = runAndDecide(recipe, problem, {
    seed,
    costRatio,
    budget,
    confidence,
    known,
    rows,
    calibrate: true,
    withSources: readsSources(recipe) ? undefined : () => poseAcross(sources, whole),
  });
  return {
    ...judged,
    features: problem.target,
    seed,
    sources: sources.map(({ name }) => name),
    notes: [
      ...(sources.length === 0 && traitsOf(recipe).supervised
        ? [startNote(recipe, problem.target, known)]
        : []),
      ...problem.notes,
    ],
  };
}

function rankWithModel(model: Model, { whole, known, rows }: Subject, options: RankOptions): Outcome {
  if (options.confidence !== undefined && !known) {
    throw new InputError("With --model, --confidence needs --known rows to set its bounds.");
  }
  const run = scoreModel(model, whole);
  const heldOut = known && { ranks: take(standardRanks(run.scores), known.rows), y: known.y, ofTarget: true };
  return {
    run,
    decisions: decide(run, { rows, heldOut }, options),
    features: run.features,
    seed: model.provenance.seed,
    sources: model.provenance.sources.map(({ name }) => name),
    notes: known
      ? ["The known rows only calibrate a saved model. To learn from them too, give --source."]
      : [],
  };
}

function listModules(target: Project, { run, decisions, features }: Outcome): RankedModule[] {
  const { scores, flagged, priority, risk, calibrated, verdicts } = decisions;
  const explain = explainer(run, features);
  // In row order, which reads memory in order; rank order would miss the cache on every row.
  const reasons = target.ids.map((_, i) => explain(i));
  const order = descendingOrder(priority);
  // Gathering into rank order first lets the cache misses overlap.
  const [ranked, flags, sizes] = [
    take(scores, order),
    take(flagged, order),
    target.size && take(target.size.values, order),
  ];
  return Array.from({ length: order.length }, (_, place) => {
    const i = order[place]!;
    const module = {
      row: i + 1,
      id: target.ids[i]!,
      rank: place + 1,
      score: ranked[place]!,
      flagged: flags[place] === 1,
      size: sizes ? sizes[place]! : null,
      reasons: reasons[i]!,
    };
    if (!calibrated && !verdicts) return module;
    return {
      ...module,
      ...(calibrated && { probability: risk[i]! }),
      ...(verdicts && { verdict: verdicts[i]! }),
    };
  });
}

function targetNotes(target: Project, { run, features }: Outcome): string[] {
  const notes: string[] = [];
  if (features.x.rows < FEW_ROWS && traitsOf(run.model.recipe).relative) {
    notes.push(
      `${run.model.recipe.name} compares each row with the rest of its project, and ${describeProject(target)} has only ` +
        `${count(features.x.rows, "row")}. Give the whole project for scores that mean something.`,
    );
  }
  return notes;
}

function measureImportance(
  target: Project,
  { run, features, seed }: Outcome,
  seen?: ReadonlySet<number>,
): Importance[] {
  const importance = importanceOf(
    run.model,
    features,
    judgedRows(target.labels, seen),
    seededRandom(seed, "importance"),
  );
  if (importance) return importance;
  throw new InputError(
    `--importance measures lost AUC, so ${describeProject(target)} needs both defective and clean rows that are not learned from. ` +
      "Without labels, each module's reasons tell what moved it.",
  );
}

function judgeKnown({ whole, known }: Subject, { known: heldOut }: Decisions): KnownAccuracy | null {
  if (!known || !heldOut) return null;
  const sizeAuc = whole.size && auc(known.y, take(whole.size.values, known.rows));
  return { rows: known.y.length, defective: sum(known.y), auc: auc(known.y, heldOut.ranks), sizeAuc };
}

/** Ranks the modules of a target project, riskiest first. */
export function rankProject(
  method: Recipe | Model,
  { sources, target, known, notes: readNotes }: Projects,
  options: RankOptions,
): PredictResult {
  const joined = known && addKnownRows(target, known);
  const subject = {
    whole: joined?.whole ?? target,
    known: joined?.known ?? null,
    rows: range(target.x.rows),
  };
  const outcome =
    "provenance" in method
      ? rankWithModel(method, subject, options)
      : learnAndRank(method, sources, subject, options);

  const { recipe, details } = outcome.run.model;
  const { costRatio, budget, confidence } = options;
  const inSample = "provenance" in method && learntFrom(method, target, outcome.features);
  const leakNotes = inSample
    ? [
        `The model was trained on ${describeProject(target)}, or on many of its rows, so its accuracy there is not measured.`,
      ]
    : [];
  const notes = [
    readNotes,
    joined?.notes ?? [],
    outcome.notes,
    outcome.decisions.notes,
    outcome.run.remarks,
    leakNotes,
    targetNotes(target, outcome),
  ];
  return {
    kind: "predict",
    method: recipe.name,
    recipe,
    seed: outcome.seed,
    sources: outcome.sources,
    target: target.name,
    counts: {
      rows: target.x.rows,
      flagged: sum(outcome.decisions.flagged),
      known: joined?.known.y.length ?? 0,
    },
    costRatio,
    budget,
    confidence,
    metrics: outcome.features.metrics,
    details,
    notes: [...new Set(notes.flat())],
    accuracy: inSample
      ? null
      : judgeTarget(target.labels, outcome.decisions, {
          seen: joined?.seen,
          bugs: target.bugs,
          ...baselinesOf(outcome.decisions, target.size?.values, budget),
        }),
    ...(options.importance && { importance: measureImportance(target, outcome, joined?.seen) }),
    knownAccuracy: inSample ? null : judgeKnown(subject, outcome.decisions),
    modules: listModules(target, outcome),
  };
}
