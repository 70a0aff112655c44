// Some commands run much code briefly, and Node 20 spends a third of their work on optimising it. Later versions have a
// cheaper compiler, and other flags. Flags hold for the whole process, so the library never sets these.
import type { Values } from "../base/options/option.js";
import type { Operation } from "../operations/operation.js";

const INLINING_LESS = "--max-inlined-bytecode-size-cumulative=150";

/**
 * It also waits for what is really hot. These are set while V8 may be compiling, so each must be a budget, or be read
 * once for a job. Others, such as `--no-regexp-tier-up`, can end the process.
 */
const PATIENT = `${INLINING_LESS} --interrupt-budget=500000 --no-turbo-loop-peeling --wasm-tiering-budget=10000000`;

/** Node's own modules come compiled for the usual flags only. A thread that starts under others takes twice as long. */
const THREAD_START_MS = 150;

type Listed = { readonly summary: string; readonly load: () => Promise<{ operation: Operation }> };

function setFlags(flags: string): void {
  if (process.versions.node.startsWith("20.")) process.getBuiltinModule("node:v8").setFlagsFromString(flags);
}

function tuned({ summary, load }: Listed, tune: (options: Values) => unknown): Listed {
  const loadWrapped = async (): Promise<{ operation: Operation }> => {
    const { operation } = await load();
    const run: Operation["run"] = (options, shown) => {
      tune(options);
      return operation.run(options, shown);
    };
    return { operation: { ...operation, run } };
  };
  return { summary, load: loadWrapped };
}

export const tunedForRepositories = (command: Listed): Listed =>
  tuned(command, () => setTimeout(setFlags, THREAD_START_MS, PATIENT).unref());

/** Other methods than the default stay long in their own loops, which want the inlining. */
export const tunedForStudies = (command: Listed): Listed =>
  tuned(command, ({ method }) => method === undefined && setFlags(INLINING_LESS));
