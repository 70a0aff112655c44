import type { Json } from "../base/json.js";
import { mean } from "../math/vector.js";
import type { StudyMeasures } from "../measures/catalogue.js";
import type { EffortPoint } from "../measures/effort.js";
import type { DecisionOptions } from "../methods/method-options.js";
import type { Recipe } from "../methods/recipe.js";

/**
 * What a method learns from, and what it is scored on.
 * - whole: the sources; all of the target.
 * - fifths: the sources; each fifth of the target. The TCA paper scores its baseline so.
 * - pooled: the sources and four labelled fifths of the target; the other fifth.
 * - within: those four fifths alone; the other fifth.
 */
export const DESIGNS = ["whole", "fifths", "pooled", "within"] as const;

export type Design = (typeof DESIGNS)[number];

/** What every trial of a study has in common. */
export type Conditions = { readonly seed: number; readonly decision: DecisionOptions };

export type Arm = {
  readonly recipe: Recipe;
  readonly design: Design;
  /** Keeps what the method chose or measured in its first repeat. */
  readonly detailed?: boolean;
  /** Deals the copies of a row into any fold, as the papers do. */
  readonly partsCopies?: boolean;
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
  readonly refusal?: string;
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
