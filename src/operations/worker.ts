import type { Given, Options } from "../base/options/option.js";
import { callback } from "../base/options/types.js";
import { RUNNER_OPTIONS } from "../tasks/runner-options.js";
import { defineOperation } from "./operation.js";
import { TASK_KINDS } from "./task-kinds.js";

const OPTIONS = {
  redis: { ...RUNNER_OPTIONS.redis, help: "the Redis to take tasks from", required: true },
  jobs: RUNNER_OPTIONS.jobs,
  signal: RUNNER_OPTIONS.signal,
  onNote: { type: callback<(note: string) => void>(), help: "is told what the worker does" },
} as const satisfies Options;

export type WorkerOptions = Given<typeof OPTIONS>;

export const operation = defineOperation({
  options: OPTIONS,
  examples: ["faultcast worker --redis redis://queue.example:6379"],
  run: async (options) => (await import("../tasks/redis/serve-tasks.js")).serveTasks(TASK_KINDS, options),
});
