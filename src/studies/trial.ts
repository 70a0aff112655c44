import type { Json } from "../base/json.js";
import { mean } from "../math/vector.js";
import type { StudyMeasures } from "../measures/catalogue.js";
import type { EffortPoint } from "../measures/effort.js";
import type { Importance } from "../methods/importance.js";
import type { DecisionOptions } from "../methods/method-options.js";
import type { ProgramName } from "../methods/own/program.js";
import type { Recipe } from "../methods/recipe.js";

/**
 * What a method learns from, and what it is scored on.
 * - whole: the sources; all of the target.
 * - fifths: the sources; each fifth of the target. The TCA paper scores its baseline so.
 * - pooled: the sources and four labelled fifths of the target; the other fifth.
 * - within: those four fifths alone; the other fifth.
 * - later: the sources, less the rows that the target repeats; all of the target.
 * - forward: the target's rows from before a period; that period.
 * - bootstrap: a sample of the target, with replacement; the rows that it left out.
 */
export const DESIGNS = ["whole", "fifths", "pooled", "within", "later", "forward", "bootstrap"] as const;

export type Design = (typeof DESIGNS)[number];

export const MOST_FOLDS = 100;

/** What every trial of a study has in common. */
export type Conditions = {
  readonly seed: number;
  readonly decision: DecisionOptions;
  /** Each trial hands back its scores. */
  readonly scored?: boolean;
};

/** A recipe, or the user's program. */
export type Contender = Recipe | ProgramName;

export const isRecipe = (method: Contender): method is Recipe => "learner" in method;

export type Arm = {
  readonly recipe: Contender;
  readonly design: Design;
  /** How many folds or periods, if not five. */
  readonly folds?: number;
  /** The days that a label takes to arrive, in `forward`. */
  readonly gap?: number;
  /** Keeps what the method chose or measured in its first repeat. */
  readonly detailed?: boolean;
  /** Measures each metric's importance. */
  readonly importance?: boolean;
  /** Deals the copies of a row into any fold, as the papers do. */
  readonly partsCopies?: boolean;
};

/** What one fit made of its test rows. */
export type FoldScores = {
  readonly fold: number;
  /** Rows of the target, counted from 0. */
  readonly rows: readonly number[];
  readonly scores: readonly number[];
  readonly flagged: readonly number[] | null;
};

/** One repeat of one arm on one split: the unit of work that a study folder keeps. */
export type Trial = {
  /** One for each fold, or one for the whole target. None if the method refused the data. */
  readonly runs: readonly StudyMeasures[];
  /** The mean over the runs. */
  readonly targetLabels: number;
  /** Shares of modules opened and defects found at even steps of the lines: the means over the runs. */
  readonly curve: { readonly modules: readonly number[]; readonly defects: readonly number[] } | null;
  readonly notes: readonly string[];
  /** The means over the runs, if the arm asks for them. */
  readonly importance?: readonly Importance[];
  readonly refusal?: string;
  /** As it comes from a task. The study moves them to its score store, and keeps their name there as `scoreFile`. */
  readonly scores?: readonly FoldScores[] | undefined;
  readonly scoreFile?: string;
  readonly details?: Readonly<Record<string, Json>>;
};

type Curve = Trial["curve"];

export function curveOf(points: readonly EffortPoint[]): Curve {
  if (points.length === 0) return null;
  return { modules: points.map(({ modules }) => modules), defects: points.map(({ defects }) => defects) };
}

export function meanCurve(curves: readonly Curve[]): Curve {
  const drawn = curves.filter((curve) => curve !== null);
  if (drawn.length < 2) return drawn[0] ?? null;
  const meanOf = (axis: keyof NonNullable<Curve>): number[] =>
    drawn[0]![axis].map((_, step) => mean(drawn.map((curve) => curve[axis][step]!)));
  return { modules: meanOf("modules"), defects: meanOf("defects") };
}
