import type { Given, Options } from "../base/options/option.js";
import { oneOrMore, splitAtCommas, text } from "../base/options/types.js";
import { loadModule } from "../methods/own/module.js";
import { ownCodeOf, PROGRAM_OPTIONS } from "../methods/own/own-code.js";
import { WORKER_OPTIONS } from "../tasks/runner-options.js";
import type { AnyTaskKind } from "../tasks/task.js";
import { defineOperation } from "./operation.js";
import { TASK_KINDS } from "./task-kinds.js";

const MODULE = text("file", "a module's .mjs file", /\.[cm]?[jt]s$/i);

const OPTIONS = {
  ...WORKER_OPTIONS,
  method: {
    type: { ...oneOrMore(MODULE, "files"), parse: splitAtCommas },
    help: "your own modules that studies may run here, with commas between them",
  },
  ...PROGRAM_OPTIONS,
} as const satisfies Options;

export type WorkerOptions = Given<typeof OPTIONS>;

export const operation = defineOperation({
  options: OPTIONS,
  examples: [
    "faultcast worker --redis redis://queue.example:6379",
    "faultcast worker --redis redis://queue.example:6379 --method ./mine.mjs",
  ],
  async run(options) {
    await Promise.all([options.method ?? []].flat().map(loadModule));
    const study = async (): Promise<AnyTaskKind> => {
      const { studyTask, validateStudyTask } = await import("../studies/study-task.js");
      // The files are hashed for each task, since a worker outlives edits to them.
      return { ...studyTask, validate: (input) => validateStudyTask(input, ownCodeOf(options)) };
    };
    return (await import("../tasks/redis/serve-tasks.js")).serveTasks({ ...TASK_KINDS, study }, options);
  },
});
