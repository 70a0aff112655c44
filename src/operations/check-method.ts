import { setImmediate } from "node:timers/promises";
import type { Options } from "../base/options/option.js";
import { CHECKS } from "../methods/contract/checks.js";
import { METHOD_OPTIONS } from "../methods/method-options.js";
import { resolveMethod } from "../methods/resolve-method.js";
import { CALL_OPTIONS } from "../tasks/runner-options.js";
import { defineOperation } from "./operation.js";

const OPTIONS = {
  method: { ...METHOD_OPTIONS.method, required: true },
  set: METHOD_OPTIONS.set,
  signal: CALL_OPTIONS.signal,
} as const satisfies Options;

export type MethodCheck = {
  readonly method: string;
  readonly passed: boolean;
  /** `problem` is null for a check that passed. */
  readonly checks: readonly { readonly name: string; readonly problem: string | null }[];
};

export const operation = defineOperation({
  options: OPTIONS,
  examples: ['checkMethod({ method: "./mine.mjs" })'],
  async run({ method, set, signal }): Promise<MethodCheck> {
    const recipe = await resolveMethod(method, set);
    const checks: MethodCheck["checks"][number][] = [];
    for (const [name, check] of Object.entries(CHECKS)) {
      await setImmediate();
      signal?.throwIfAborted();
      try {
        check(recipe);
        checks.push({ name, problem: null });
      } catch (error) {
        checks.push({ name, problem: error instanceof Error ? error.message : String(error) });
      }
    }
    return { method: recipe.name, passed: checks.every(({ problem }) => problem === null), checks };
  },
});
