// A kind of task that does what its input says, and the thread that serves it.
import { rmSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { isMainThread, threadId, workerData } from "node:worker_threads";
import { InputError } from "../../src/base/errors.js";
import { serveThread } from "../../src/tasks/serve-thread.js";

const seen = new Set();

const ACTIONS = {
  square: async ({ value, wait = 0 }) => (await setTimeout(wait), value ** 2),
  where: async ({ wait = 0 }) => (await setTimeout(wait), threadId),
  /** Makes a file that is to last as long as the batch. */
  hold({ path }, { signal }) {
    writeFileSync(path, "");
    signal.addEventListener("abort", () => rmSync(path));
  },
  async read({ hash }, { attachment }) {
    const bytes = await attachment(hash);
    seen.add(bytes);
    return { text: new TextDecoder().decode(bytes), copies: seen.size };
  },
  async litter({ path }, { signal }) {
    writeFileSync(path, "");
    await setTimeout(60_000, null, { signal }).finally(() => rmSync(path));
  },
  refuse() {
    throw new InputError("This input is wrong.");
  },
  crash: () => null.length,
  exit: () => process.exit(3),
  hoard() {
    for (const kept = []; ;) kept.push(Array.from({ length: 1000 }, Math.random));
  },
  hang() {
    for (;;);
  },
};

export const trialKind = {
  name: "trial",
  async validate(input) {
    if (!Object.hasOwn(ACTIONS, input?.action)) throw new InputError("This is no trial task.");
    return input;
  },
  run: (input, context) => ACTIONS[input.action](input, context),
};

if (!isMainThread && !workerData) serveThread({ trial: async () => trialKind });
