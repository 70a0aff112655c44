import type { Json } from "../../base/json.js";
import type { Matrix } from "../../math/matrix.js";
import type { Random } from "../../math/random.js";
import type { Settings, ValuesOf } from "./settings.js";
import type { Known, FitData, Training, Unlabelled } from "./data.js";

export type Context = {
  /** A fresh copy of this part's own stream, or of one of its named streams. */
  readonly random: (stream?: string) => Random;
  /** Computes once for each `owner` and `key`, across folds, repeats and settings. */
  readonly once: <T>(owner: object, key: string, compute: () => T) => T;
  /** Tells the user something about this run. */
  readonly note: (text: string) => void;
  /** Tells the user what was chosen. A study, which makes such a choice in every run, leaves these out. */
  readonly remark: (text: string) => void;
  /** Records a choice or a measurement, such as tuned parameters, in the model's `details`. */
  readonly record: (name: string, value: Json) => void;
};

type Described<S extends Settings> = {
  readonly kind: string;
  readonly summary: string;
  readonly settings: S;
  /** Fitting reads the target, so the model belongs to that target. */
  readonly adapts?: boolean;
};

/** Changes the columns, of the sources and the target alike. */
export type FeatureStep<S extends Settings = Settings, Fitted = unknown> = Described<S> & {
  readonly role: "normalise" | "select" | "align";
  /** It gets the known rows, so the folds of a study cannot share its work. */
  readonly readsKnown?: boolean;
  /** It draws random numbers, so the repeats of a study cannot share its work. */
  readonly random?: boolean;
  /** The fitted state contains training rows. */
  readonly holdsRows?: boolean;
  /** A row's result depends on the other rows of its file, as a rank does. */
  readonly relative?: boolean;
  /**
   * `fitted` is plain JSON. Each source file then goes through `apply`, unless the step gives `train`,
   * the transformed sources, itself.
   */
  fit(
    data: FitData & { readonly known: Known | null },
    settings: ValuesOf<S>,
    context: Context,
  ): { readonly fitted: Fitted; readonly train?: Training };
  apply(fitted: Fitted, x: Matrix): Matrix;
  /** The names of the new columns, when they are not the old ones. */
  rename?(fitted: Fitted, metrics: readonly string[]): string[];
};

/** Changes which rows are trained on, or their weights. The known rows have joined the sources by now. */
export type RowStep<S extends Settings = Settings> = Described<S> & {
  readonly role: "filter" | "resample" | "clean" | "weight";
  run(data: FitData, settings: ValuesOf<S>, context: Context): Training;
};

export type Step = FeatureStep | RowStep;

/** The roles of steps, in the order in which they usually run. */
export const ROLES = ["normalise", "select", "align", "filter", "resample", "clean", "weight"] as const;

export type Scores = {
  /** Higher is riskier. */
  readonly scores: Float64Array;
  /** 1 where the method calls the row defective. */
  readonly flagged: Uint8Array;
};

export type Learner<S extends Settings = Settings, Fitted = unknown> = Described<S> & {
  /** What a score is: a share from 0 to 1, a logarithm of odds, or only an order. */
  readonly scale: "unit" | "log-odds" | "order";
  /** It reads no training rows, so it needs no source. */
  readonly unsupervised?: boolean;
  /** It has a model to start from, so it runs without a source too. */
  readonly startsAlone?: boolean;
  /** Its fit draws nothing at random, and reads only the names of the target's metrics, so one fit serves many targets. */
  readonly ignoresTarget?: boolean;
  /** It pairs the sources' metrics with the target's itself, so it gets all of both: see `FitData.others`. */
  readonly pairsMetrics?: boolean;
  /** It cannot learn without known rows of the target. */
  readonly needsKnown?: boolean;
  /** A row's score depends on the other rows of the target. */
  readonly relative?: boolean;
  /** Returns plain JSON. */
  fit(data: FitData, settings: ValuesOf<S>, context: Context): Fitted;
  score(fitted: Fitted, target: Unlabelled): Scores;
  /** Each column's coefficient, for a learner whose order is that of a weighted sum of the columns. */
  coefficients?(fitted: Fitted, target: Unlabelled): readonly number[];
};

// These three only infer the types of a part's settings and fitted state.

export function featureStep<S extends Settings, Fitted>(
  step: FeatureStep<S, Fitted>,
): FeatureStep<S, Fitted> {
  return step;
}

export function rowStep<S extends Settings>(step: RowStep<S>): RowStep<S> {
  return step;
}

export function learner<S extends Settings, Fitted>(definition: Learner<S, Fitted>): Learner<S, Fitted> {
  return definition;
}

export function flagAbove(scores: Float64Array, threshold: number): Scores {
  const flagged = new Uint8Array(scores.length);
  for (let i = 0; i < scores.length; i++) flagged[i] = scores[i]! > threshold ? 1 : 0;
  return { scores, flagged };
}
