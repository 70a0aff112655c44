import { createContext, Script } from "node:vm";
import { InputError } from "../../base/errors.js";

/** A sound pattern takes microseconds. It starts with this much time, and each message earns it a little more. */
const ALLOWANCE_MS = 3000;
const EARNED_MS = 10;

/** A user's regular expression, ignoring case. One that backtracks without end is refused, where it would hang. */
export function patternMatcher(pattern: string): (message: string) => boolean {
  let expression: RegExp;
  try {
    expression = new RegExp(pattern, "im");
  } catch (cause) {
    throw new InputError(`The fix pattern is wrong. ${(cause as Error).message}.`, { cause });
  }
  // Only a script's timeout can stop a running match. The pattern stays data: it is never part of the script.
  const [script, context] = [
    new Script("expression.test(message)"),
    createContext({ expression, message: "" }),
  ];
  let left = ALLOWANCE_MS;
  return (message) => {
    const start = performance.now();
    try {
      return script.runInContext(Object.assign(context, { message }), {
        timeout: Math.max(Math.ceil(left), 1),
      }) as boolean;
    } catch (cause) {
      const advice = "Simplify it: a repeat inside a repeat, as in (a+)+, can take years.";
      throw new InputError(
        `The fix pattern ${JSON.stringify(pattern)} is too slow on these messages. ${advice}`,
        { cause },
      );
    } finally {
      left = Math.min(left + EARNED_MS - (performance.now() - start), ALLOWANCE_MS);
    }
  };
}
