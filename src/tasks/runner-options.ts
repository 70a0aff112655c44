import type { Given, Options } from "../base/options/option.js";
import { callback, text, whole } from "../base/options/types.js";

export type Progress = { readonly label: string; readonly done: number; readonly total: number };

/** What every library call takes. */
export const CALL_OPTIONS = {
  signal: {
    type: { accepts: "an AbortSignal", holds: (value): value is AbortSignal => value instanceof AbortSignal },
    help: "stops the call",
  },
  onProgress: { type: callback<(progress: Progress) => void>(), help: "is told how far the work is" },
} as const satisfies Options;

export const THREAD_OPTIONS = {
  ...CALL_OPTIONS,
  jobs: { type: whole(1, 1024), help: "threads to use (default: all cores)" },
} as const satisfies Options;

export const RUNNER_OPTIONS = {
  ...THREAD_OPTIONS,
  redis: {
    type: text("url"),
    help: "share the work among the `faultcast worker` processes behind this Redis",
    writes: true,
  },
} as const satisfies Options;

export type RunnerOptions = Given<typeof RUNNER_OPTIONS>;

export const WORKER_OPTIONS = {
  redis: { ...RUNNER_OPTIONS.redis, help: "the Redis to take tasks from", required: true },
  jobs: RUNNER_OPTIONS.jobs,
  signal: RUNNER_OPTIONS.signal,
  onNote: { type: callback<(note: string) => void>(), help: "is told what the worker does" },
} as const satisfies Options;

export type WorkerOptions = Given<typeof WORKER_OPTIONS>;
