import type { Given, Options } from "../base/options/option.js";
import { callback, path, whole } from "../base/options/types.js";
import { METHOD_OPTIONS } from "../methods/method-options.js";
import { RUNNER_OPTIONS } from "../tasks/runner-options.js";

/** What `evaluate` and `reproduce` both take. */
export const STUDY_OPTIONS = {
  repeats: { type: whole(1), help: "how often to run each method, with new folds and seeds" },
  dir: {
    type: path("folder"),
    help: "keep finished tasks here, so that the same command resumes, and write the report",
    writes: true,
  },
  seed: METHOD_OPTIONS.seed,
  ...RUNNER_OPTIONS,
  // No part of the result, which resuming never changes.
  onResume: {
    type: callback<(kept: number, total: number) => void>(),
    help: "is told how many trials the folder held",
  },
} as const satisfies Options;

export type StudyOptions = Given<typeof STUDY_OPTIONS>;
