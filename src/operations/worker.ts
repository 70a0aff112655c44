import { WORKER_OPTIONS } from "../tasks/runner-options.js";
import { defineOperation } from "./operation.js";
import { TASK_KINDS } from "./task-kinds.js";

export const operation = defineOperation({
  options: WORKER_OPTIONS,
  examples: ["faultcast worker --redis redis://queue.example:6379"],
  run: async (options) => (await import("../tasks/redis/serve-tasks.js")).serveTasks(TASK_KINDS, options),
});
