import type { MeasureName, StudyMeasures } from "../measures/catalogue.js";
import type { EffortPoint } from "../measures/effort.js";
import type { PairedComparison } from "../statistics/compare-paired.js";
import type { MethodImportance } from "./summarise-importance.js";
import type { Interval } from "../statistics/describe.js";

export type Protocol =
  | "leave-one-project-out"
  | "pairs"
  | "pairs-pooled"
  | "within"
  | "next-release"
  | "forward"
  | "bootstrap";

export type StudyFile = {
  readonly name: string;
  /** Releases of one project share this, and never train for one another. */
  readonly project: string;
  readonly rows: number;
  readonly defective: number;
  /** The SHA-256 of the metrics, sizes and labels as they were read. */
  readonly hash: string;
};

/** One method on one source and target: the means over folds and repeats. */
export type SplitResult = StudyMeasures & {
  readonly method: string;
  /** A file's name; "others" when every other project trains; the target's own name when its own rows do. */
  readonly source: string;
  readonly target: string;
  /** How many of the target's labels a run was given to train on. */
  readonly targetLabels: number;
  /** Folds times repeats. 0 when the method could not run here, which a note explains. */
  readonly runs: number;
  /** The deviation of the AUC over those runs. */
  readonly aucSd: number | null;
};

/** The means of a method's results. */
export type MethodSummary = StudyMeasures & {
  readonly method: string;
  readonly targetLabels: number;
  readonly sd: StudyMeasures;
  readonly median: StudyMeasures;
  /** The mean curve, in steps of 5% of the lines. Empty without sizes. */
  readonly effortCurve: readonly EffortPoint[];
};

export type MethodStanding = {
  readonly method: string;
  /** One for each of the comparison's targets: the mean over its sources. */
  readonly values: readonly number[];
  readonly mean: number;
  readonly interval: Interval | null;
  /** 1 is the best. */
  readonly meanRank: number;
  /** Its Scott-Knott group; 1 is the best. */
  readonly group: number;
  /** Its group by Scott-Knott ESD, which goes by effect size. Studies of release 0.1.0 have none. */
  readonly esdGroup?: number;
};

/** Two-sided, first minus second. */
export type MethodPair = PairedComparison & {
  readonly first: string;
  readonly second: string;
  /** Corrected over all the pairs of this measure. */
  readonly holmP: number;
  readonly nemenyiP: number;
};

/** The tests of one measure, with one value per target, since pairs that share a target are not independent. */
export type Comparison = {
  readonly measure: MeasureName;
  /** The targets on which every compared method has a value: two or more. */
  readonly targets: readonly string[];
  /** Best mean rank first. */
  readonly standings: readonly MethodStanding[];
  readonly friedman: { readonly statistic: number; readonly p: number };
  readonly criticalDifference: number;
  readonly pairs: readonly MethodPair[];
};

export type EvaluateResult = {
  readonly kind: "evaluate";
  readonly version: string;
  /** Null, as are the seed and the repeats, when `compare` was given only results from elsewhere. */
  readonly protocol: Protocol | null;
  readonly seed: number | null;
  readonly repeats: number | null;
  /** Null where the protocol has no folds or periods. */
  readonly folds: number | null;
  /** In days. Null but in `forward`. */
  readonly gap: number | null;
  readonly costRatio: number | null;
  /** A share of the lines. */
  readonly budget: number | null;
  readonly confidence: number | null;
  readonly files: readonly StudyFile[];
  readonly results: readonly SplitResult[];
  /** In the order asked for, then `size`, and with a budget `manual-up`. */
  readonly summary: readonly MethodSummary[];
  /** AUC first. Empty with one method or one target. */
  readonly comparisons: readonly Comparison[];
  /** If asked for: each method's metrics, the most important first. */
  readonly importance?: readonly MethodImportance[];
  readonly notes: readonly string[];
};
