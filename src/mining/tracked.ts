import type { Unit } from "../repository/code/find-functions.js";
import type { Change, Revision } from "../repository/commit.js";
import type { Gap, History, Outline } from "../repository/history/read-history.js";
import type { Code } from "../repository/measure-files.js";

/** A change before the revision. */
export type Edit = Change & {
  /** In seconds, counted from the revision. */
  readonly age: number;
  /** How many of the measured functions it touched. */
  readonly reach: number;
};

export type TrackedFile = {
  readonly path: string;
  /** The totals of its functions. */
  readonly lines: number;
  readonly complexity: number;
  /** Newest first. */
  readonly edits: readonly Edit[];
  /** It is an example, a benchmark or a script. */
  readonly peripheral: boolean;
  /** Its edits and fixes, weighted by age. */
  readonly recentEdits: number;
  readonly recentFixes: number;
};

export type TrackedFunction = Unit & { readonly file: TrackedFile; readonly edits: readonly Edit[] };

/** The two years before a revision, as they were read. The outline holds the graph. */
export type Past = { readonly outline: Outline; readonly history: History };

/** All that is known about the code at one moment. */
export type Snapshot = Code & {
  readonly revision: Revision | null;
  /** The units of `files`, in order. */
  readonly functions: readonly TrackedFunction[];
  /** Null for files on disk. */
  readonly past: Past | Gap | null;
  /** All work of the two years, whatever it touched. */
  readonly changes: readonly Change[];
  readonly hasHistory: boolean;
  readonly notes: readonly string[];
};
