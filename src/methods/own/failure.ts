import { basename } from "node:path";
import { InputError } from "../../base/errors.js";
import type { Learner, Step } from "../../parts/contracts/parts.js";

/** The user's own code has failed. That ends a study, where a method's refusal of one split does not. */
export class OwnCodeError extends InputError {}

/** What was thrown, and on which line of the user's module. */
export function describeThrown(thrown: unknown): string {
  if (!(thrown instanceof Error)) return `It threw ${String(thrown)}.`;
  if (thrown.name === "InputError") return thrown.message;
  const [, file, line] = /file:\/\/(\S+?)\?faultcast=\w+:(\d+)/.exec(thrown.stack ?? "") ?? [];
  const where = file ? ` (${basename(decodeURIComponent(file))}, line ${line})` : "";
  return `${thrown.name}: ${thrown.message.replace(/\?faultcast=\w+|\.$/g, "")}${where}.`;
}

/** The same part, whose errors name the module, so that none is taken for a bug in faultcast. */
export function blamingOwnCode<D extends Step | Learner>(definition: D, path: string): D {
  const guard =
    (name: string, run: (...values: unknown[]) => unknown) =>
    (...values: unknown[]): unknown => {
      try {
        const result = run.apply(definition, values);
        if (!(result instanceof Promise)) return result;
        result.catch(() => {});
        throw new TypeError("It gave a promise, and must not be async");
      } catch (cause) {
        if (cause instanceof Error && cause.name === "InputError") throw new InputError(cause.message);
        const failed = `${path} failed in "${name}" of ${definition.kind}.`;
        throw new OwnCodeError(`${failed} ${describeThrown(cause)}`, { cause });
      }
    };
  const entries = Object.entries(definition).map(([name, value]) => [
    name,
    typeof value === "function" ? guard(name, value as never) : value,
  ]);
  return Object.fromEntries(entries) as D;
}
