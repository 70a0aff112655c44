import type { Options } from "../base/options/option.js";
import { path, text, toggle, whole } from "../base/options/types.js";
import { METHOD_OPTIONS, MODEL } from "../methods/method-options.js";
import { DEFAULT_DAYS, MAX_DAYS } from "../mining/dates.js";
import { THREAD_OPTIONS } from "../tasks/runner-options.js";

export const REPO = {
  type: path("folder"),
  help: "a repository, or a folder in one",
  argument: true,
  default: ".",
  reads: "repository",
} as const;

/** Which past to measure. */
export const EARLIER_OPTIONS = {
  rev: { type: text("rev"), help: "the earlier commit to measure (default: --days before HEAD)" },
  days: {
    type: whole(1, MAX_DAYS),
    help: "count the fixes of this many days after it",
    default: DEFAULT_DAYS,
  },
} as const satisfies Options;

/** Which model ranks a repository. */
export const MODEL_OPTIONS = {
  ...METHOD_OPTIONS,
  source: { ...METHOD_OPTIONS.source, help: "learn from these mined tables, not from the built-in corpus" },
  method: { ...METHOD_OPTIONS.method, help: "history, static, or a method from `faultcast methods`" },
  model: { type: MODEL, help: "a model that `faultcast train` made from mined tables", reads: "file" },
} as const satisfies Options;

const group = "Reading a repository:";

export const REPOSITORY_OPTIONS = {
  fixPattern: {
    type: text("regex"),
    group,
    help: "which commit messages are fixes (default: a built-in rule)",
    config: true,
  },
  cache: { type: toggle, group, help: "neither read nor write the cache of measurements", default: true },
  ...THREAD_OPTIONS,
} as const satisfies Options;
