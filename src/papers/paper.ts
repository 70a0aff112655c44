import type { StudyFile } from "../studies/evaluate-result.js";
import type { Entry } from "../studies/run-study.js";
import type { StudyProject } from "../studies/study-project.js";
import type { Trial } from "../studies/trial.js";

/** What the result of every paper holds. */
export type Reproduction = {
  readonly version: string;
  readonly seed: number;
  readonly repeats: number;
  readonly files: readonly StudyFile[];
  /** The projects whose rows or labels are not the paper's. */
  readonly otherData: readonly string[];
  /** How many rows repeat another, and one model's mean AUC with the paper's folds and with copies kept together. */
  readonly copies: {
    readonly rows: number;
    readonly model: string;
    readonly aucParted: number | null;
    readonly aucTogether: number | null;
  };
  readonly notes: readonly string[];
};

type Experiment<R> = {
  readonly entries: readonly Entry[];
  /** One model that learns from folds of the target. It runs again with the copies of a row kept together. */
  readonly folded: { readonly model: string; readonly entries: readonly Entry[] };
  /** Turns every entry's trials into the paper's tables. */
  readonly conclude: (trialsOf: (entry: Entry) => readonly Trial[]) => Conclusion<R>;
};

/** The part of its result that a paper works out itself. */
export type Conclusion<R> = Omit<R, Exclude<keyof Reproduction, "notes">>;

export type Paper<R> = {
  /** The family of `faultcast data` that holds its files. */
  readonly family: string;
  /** Its projects, in the paper's order. Each is the name of a file, in any letter case. */
  readonly projects: readonly string[];
  /** The `checksumOf` each project in the published data. */
  readonly checksums: readonly number[];
  readonly repeats: number;
  readonly plan: (
    projects: readonly StudyProject[],
    run: { seed: number; repeats: number },
  ) => Promise<Experiment<R>>;
};
