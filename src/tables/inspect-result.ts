import type { Role } from "./roles.js";

export type InspectedColumn = {
  readonly name: string;
  /** The size is a metric too. Every other role but `metric` keeps the column out of the models. */
  readonly role: Role;
  /** Why it has that role, as a clause such as "it holds text". */
  readonly reason: string;
  /** The number of missing cells. */
  readonly missing: number;
  /** Whether it is a metric with one value only. */
  readonly constant: boolean;
};

/** Rows that break a rule which the metrics' definitions imply. */
export type ImpossibleValues = {
  /** Such as "ev(g) exceeds v(g)". */
  readonly problem: string;
  readonly rows: number;
  /** The first of them, counting data rows from 1. */
  readonly firstRow: number;
};

export type InspectedFile = {
  readonly name: string;
  readonly path: string | null;
  /** The project that the file is a release of. */
  readonly project: string;
  readonly rows: number;
  /** The number of metrics, the size included. */
  readonly metrics: number;
  /** The number of rows with a label. With none, `defective` and `defectRate` are null. */
  readonly labelled: number;
  readonly defective: number | null;
  readonly defectRate: number | null;
  readonly columns: readonly InspectedColumn[];
  /** Missing cells in the metrics. */
  readonly missingCells: number;
  /** Rows that repeat an earlier row's metrics and label: those that `--dedupe` drops. */
  readonly duplicateRows: number;
  /** Rows that share their metrics with a row of the other class. */
  readonly conflictingRows: number;
  readonly impossible: readonly ImpossibleValues[];
};

export type SourceDistance = {
  readonly name: string;
  readonly path: string | null;
  /** How many metrics it shares with the target. */
  readonly metrics: number;
  /** From 0 (distributed alike) to 1 (no overlap), or null when it shares no metric. */
  readonly distance: number | null;
};

export type InspectResult = {
  readonly kind: "inspect";
  /** The target, if there is one, comes last. */
  readonly files: readonly InspectedFile[];
  /** The metrics that all files share, or null for a single file. */
  readonly sharedMetrics: readonly string[] | null;
  /** With a target: its name, and the other files from the nearest to the farthest. */
  readonly nearest: { readonly target: string; readonly sources: readonly SourceDistance[] } | null;
  readonly notes: readonly string[];
};
