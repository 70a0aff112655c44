import { readFileSync } from "node:fs";
import { packageFile } from "../base/package.js";
import type { Operation } from "../operations/operation.js";

/** If the arguments ask only for a command's help: its options and examples as the build stored them, with no code. */
export function storedHelp(name: string, args: readonly string[]): { operation: Operation } | undefined {
  if (![`${name} --help`, `${name} -h`, `help ${name}`].includes(args.join(" "))) return undefined;
  const stored = JSON.parse(readFileSync(packageFile("dist", "help.json"), "utf8")) as Record<
    string,
    Operation
  >;
  return stored[name] && { operation: stored[name] };
}
