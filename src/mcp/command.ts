import type { Options } from "../base/options/option.js";
import { defineOperation } from "../operations/operation.js";
import { WORKER_OPTIONS } from "../tasks/runner-options.js";

const OPTIONS = { signal: WORKER_OPTIONS.signal, onNote: WORKER_OPTIONS.onNote } as const satisfies Options;

export const operation = defineOperation({
  options: OPTIONS,
  examples: ["faultcast mcp"],
  run: async (options) => (await import("./serve.js")).serve(process.cwd(), options),
});
