// Some commands run much code briefly, and Node 20 spends a third of their work on optimising it. Later versions have a
// cheaper compiler, and other flags. Flags hold for the whole process, so the library never sets these.
import type { Values } from "../base/options/option.js";
import type { Operation } from "../operations/operation.js";

const INLINING_LESS = "--max-inlined-bytecode-size-cumulative=150";

/** It also waits for what is really hot. Not every flag is safe here: `--no-regexp-tier-up` can end a running process. */
const PATIENT = `${INLINING_LESS} --interrupt-budget=500000 --no-turbo-loop-peeling --wasm-tiering-budget=10000000`;

type Listed = { readonly summary: string; readonly load: () => Promise<{ operation: Operation }> };

function withFlags({ summary, load }: Listed, flagsFor: (options: Values) => string | null): Listed {
  const loadWrapped = async (): Promise<{ operation: Operation }> => {
    const { operation } = await load();
    const run: Operation["run"] = (options, shown) => {
      const flags = process.versions.node.startsWith("20.") && flagsFor(options);
      if (flags) process.getBuiltinModule("node:v8").setFlagsFromString(flags);
      return operation.run(options, shown);
    };
    return { operation: { ...operation, run } };
  };
  return { summary, load: loadWrapped };
}

export const tunedForRepositories = (command: Listed): Listed => withFlags(command, () => PATIENT);

/** Other methods than the default stay long in their own loops, which want the inlining. */
export const tunedForStudies = (command: Listed): Listed =>
  withFlags(command, ({ method }) => (method === undefined ? INLINING_LESS : null));
