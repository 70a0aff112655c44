import { InputError } from "../base/errors.js";
import { count } from "../base/text.js";
import { flagAbove, type Scores } from "../parts/contracts/parts.js";
import { rankBySize } from "../parts/learners/size.js";
import type { Indices } from "../math/matrix.js";
import { standardRanks } from "../math/ranks.js";
import { range, sum, take } from "../math/vector.js";
import type { Decided } from "../measures/judge.js";
import { effortsOf } from "../measures/tie-groups.js";
import { holdOutKnown, holdOutSources, type HeldOut } from "./held-out.js";
import type { DecisionOptions } from "./method-options.js";
import { flagWithin, orderingOf, unitScores } from "./order.js";
import type { Problem } from "./problem.js";
import { learnerOf, type Order, type Recipe } from "./recipe.js";
import { runOnRows, runRecipe, type Run, type RunOptions } from "./run-recipe.js";
import { calibrate, conformalVerdicts, rowsNeeded } from "./uncertainty.js";

export type Decisions = Decided & {
  /** What to review first: the scores or, with a budget, the risk per line. */
  readonly priority: Float64Array;
  /** The known rows, each scored without its own label. */
  readonly known: HeldOut | null;
  readonly notes: readonly string[];
};

export type Evidence = {
  /** The rows of the target to decide on. */
  readonly rows: Indices;
  /** Those rows' efforts, where the run holds too few of the target's sizes to tell their unit. */
  readonly efforts?: Float64Array | null;
  /** Held-out rows, and whether they come from the target's own project. */
  readonly heldOut: (HeldOut & { readonly ofTarget: boolean }) | null;
};

export function checkDecisionOptions({ costRatio, budget }: DecisionOptions): void {
  if (costRatio !== undefined && budget !== undefined) {
    throw new InputError("--cost-ratio and --budget both choose the rows to flag. Give one of them.");
  }
}

const BUDGET_ORDER: Order = { risk: "score", openingLines: 0 };

export const effortsAt = (size: Float64Array | null, rows: Indices): Float64Array | null =>
  size && take(effortsOf(size), rows);

/** The orders that need no method, on the rows that were decided. */
export function baselinesOf(
  { efforts }: Decisions,
  size: Float64Array | undefined,
  budget: number | undefined,
): { size?: Scores; smallestFirst?: Scores } {
  if (!size) return {};
  if (budget === undefined) return { size: rankBySize(size, 1) };
  const { scores } = rankBySize(size, -1);
  return {
    size: rankBySize(size, 1),
    smallestFirst: { scores, flagged: flagWithin(budget, scores, efforts!) },
  };
}

function confidenceNotes({ y, ofTarget }: NonNullable<Evidence["heldOut"]>, confidence: number): string[] {
  const needed = rowsNeeded(confidence);
  const scarce = Object.entries({ defective: sum(y), clean: y.length - sum(y) }).filter(
    ([, rows]) => rows < needed,
  );
  return [
    ...(ofTarget
      ? []
      : [
          "The verdicts rest on the sources' labels, so no coverage is promised for this target. Add --known rows for that.",
        ]),
    ...scarce.map(
      ([name, rows]) =>
        `With ${count(rows, `labelled ${name} row`)}, no row can be ruled out as ${name}: a confidence of ${confidence} needs ${needed}.`,
    ),
  ];
}

/** Turns a run's scores into flags, probabilities and verdicts. */
export function decide(
  run: Run,
  { rows, heldOut, efforts = effortsAt(run.transformed.size, rows) }: Evidence,
  { costRatio, budget, confidence }: DecisionOptions,
): Decisions {
  const scores = take(run.scores, rows);
  const ranks = heldOut && standardRanks(run.scores);
  const calibrated = heldOut?.ofTarget === true;
  const unit = calibrated ? calibrate(heldOut, ranks!) : unitScores(run);
  const risk = take(unit, rows);
  const { values, priority } = orderingOf(run, BUDGET_ORDER, unit);
  const perLine = efforts && efforts.map((effort, i) => priority(values[rows[i]!]!, effort));
  const asked = heldOut !== null && confidence !== undefined;
  const verdicts = asked ? conformalVerdicts(heldOut, take(ranks!, rows), confidence) : null;
  const notes = [...run.notes, ...(asked ? confidenceNotes(heldOut, confidence) : [])];
  const flagged = take(run.flagged, rows);
  const decisions = {
    scores,
    flagged,
    priority: scores,
    known: calibrated ? heldOut : null,
    risk,
    calibrated,
    verdicts,
    efforts,
    perLine,
    notes,
  };

  if (budget !== undefined) {
    if (!perLine)
      throw new InputError("--budget needs the target's lines of code. Name that column with --size.");
    return { ...decisions, priority: perLine, flagged: flagWithin(budget, perLine, efforts!) };
  }
  if (costRatio === undefined) return decisions;
  if (!calibrated)
    notes.push(
      "Without --known rows the score is no probability, so --cost-ratio moves the threshold only roughly.",
    );
  // Elkan (2001): flagging pays when p · costRatio > 1 − p.
  return { ...decisions, flagged: flagAbove(risk, 1 / (1 + costRatio)).flagged };
}

export type JudgeOptions = RunOptions &
  DecisionOptions & {
    readonly rows: Indices;
    /** Calibrates on the known rows even when no decision needs it. That takes five more fits. */
    readonly calibrate?: boolean;
    /** For a method that is posed without sources: the problem whose sources bound its verdicts. */
    readonly withSources?: () => Problem;
  };

/** Runs a recipe, and decides on the given rows of its target. */
export function runAndDecide(
  recipe: Recipe,
  problem: Problem,
  options: JudgeOptions,
): { run: Run; decisions: Decisions } {
  checkDecisionOptions(options);
  const { known, rows, confidence, costRatio } = options;
  const run = runRecipe(recipe, problem, options);
  let heldOut: Evidence["heldOut"] = null;
  if (known && (options.calibrate || confidence !== undefined || costRatio !== undefined)) {
    heldOut = { ...holdOutKnown(recipe, problem, known, options), ofTarget: true };
  } else if (confidence !== undefined) {
    heldOut = { ...holdOutSources(recipe, options.withSources?.() ?? problem, options), ofTarget: false };
  }
  return { run, decisions: decide(run, { rows, heldOut }, options) };
}

/** The same for a study, which reads no score of another row. Where no decision does either, none is worked out. */
export function decideOnRows(
  recipe: Recipe,
  problem: Problem,
  options: JudgeOptions,
): ReturnType<typeof runAndDecide> {
  const { rows, confidence, costRatio } = options;
  const { relative, scale } = learnerOf(recipe.learner);
  const ranksAll = relative || scale === "order" || (recipe.order ?? confidence ?? costRatio) !== undefined;
  if (ranksAll || rows.length === problem.target.x.rows) return runAndDecide(recipe, problem, options);
  const run = runOnRows(recipe, problem, rows, options);
  return {
    run,
    decisions: decide(
      run,
      { rows: range(rows.length), heldOut: null, efforts: effortsAt(problem.target.size, rows) },
      options,
    ),
  };
}
