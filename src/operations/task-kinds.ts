import type { AnyTaskKind } from "../tasks/task.js";

/** Every kind of task by name. Each loads on first use, so that a worker starts only what it needs. */
export const TASK_KINDS: Readonly<Record<string, () => Promise<AnyTaskKind>>> = {
  study: async () => (await import("../studies/study-task.js")).studyTask,
  measure: async () => (await import("../repository/measure-task.js")).measureTask,
  diff: async () => (await import("../repository/diff/diff-task.js")).diffTask,
  mine: async () => (await import("../mining/mine-task.js")).mineTask,
};
