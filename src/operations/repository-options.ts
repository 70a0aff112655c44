import type { Options } from "../base/options/option.js";
import { choice, oneOrMore, path, text, whole } from "../base/options/types.js";
import { METHOD_OPTIONS, MODEL } from "../methods/method-options.js";
import { DEFAULT_DAYS, MAX_DAYS } from "../mining/dates.js";

export const REPO = {
  type: path("folder"),
  help: "a repository, or a folder in one",
  argument: true,
  default: ".",
  reads: "repository",
} as const;

export const UNIT = {
  type: choice("unit", ["function", "commit"]),
  help: "functions at a date, or the commits up to it, labelled by the later fixes that blame them",
  default: "function",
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
  method: {
    ...METHOD_OPTIONS.method,
    help: "history, static, a baseline such as edits-per-line, or a method from `faultcast methods`",
  },
  model: { type: MODEL, help: "a model that `faultcast train` made from mined tables", reads: "file" },
} as const satisfies Options;

export const COVERAGE = {
  type: oneOrMore(path("file")),
  help: "an LCOV, Cobertura, JaCoCo or Go report: put what is risky and untested first; may be repeated",
  reads: "file",
  config: true,
} as const;
