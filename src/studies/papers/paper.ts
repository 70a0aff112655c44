import type { Entry } from "../run-study.js";
import type { StudyProject } from "../study-project.js";
import type { Trial } from "../trial.js";
import type { ReproduceResult } from "./reproduce-result.js";

export type Experiment = {
  readonly entries: readonly Entry[];
  /** One model that learns from folds of the target. It runs again with the copies of a row kept together. */
  readonly folded: { readonly model: string; readonly entries: readonly Entry[] };
  /** Turns every entry's trials into the paper's tables. */
  readonly conclude: (trialsOf: (entry: Entry) => readonly Trial[]) => Conclusion;
};

type Own<R> = R extends unknown
  ? Omit<R, "version" | "seed" | "repeats" | "files" | "otherData" | "copies">
  : never;

export type Conclusion = Own<ReproduceResult>;

export type Paper = {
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
  ) => Promise<Experiment>;
};
