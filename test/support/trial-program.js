// The command's frame around one command that does what it is told.
import { setTimeout } from "node:timers/promises";
import { EnvironmentError, InputError } from "../../src/base/errors.js";
import { text } from "../../src/base/options/types.js";
import { runProgram } from "../../src/cli/program.js";
import { METHOD_OPTIONS } from "../../src/methods/method-options.js";
import { RANKING_OUTPUT_OPTIONS } from "../../src/operations/output-options.js";
import { TABLES } from "../../src/tables/table-options.js";
import { RUNNER_OPTIONS } from "../../src/tasks/runner-options.js";

const NASTY = "a\u001b[2Jb\nc";

const ACTIONS = {
  flags: (flags) => JSON.stringify({ ...flags, signal: undefined }),
  note: ({ onNote, onProgress }) => (
    onProgress({ label: "Bar", done: 1, total: 2 }),
    onNote(NASTY),
    "result\n"
  ),
  refuse: () => Promise.reject(new InputError(`No column ${NASTY}.`)),
  fail: () => Promise.reject(new EnvironmentError("The disk is full.")),
  crash: () => null.length,
  *flood({ onNote }) {
    for (let i = 0; ; i++) {
      if (i === 10) onNote("writing");
      yield `${"x".repeat(10_000)}\n`;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  },
  async compute({ onNote }) {
    await setTimeout(1000); // Until the thread that hears Ctrl-C is up, it ends the process in silence.
    onNote("computing");
    for (;;);
  },
};

const operation = {
  options: {
    action: { type: text("action"), help: "", argument: true, required: true },
    paths: { type: TABLES, help: "", argument: true, reads: "tables" },
    ...METHOD_OPTIONS,
    ...RUNNER_OPTIONS,
    ...RANKING_OUTPUT_OPTIONS,
  },
  examples: ["faultcast try flags"],
  run: async (options) => ACTIONS[options.action](options),
  present: (content) => content,
};

await runProgram({ try: { summary: "do as told", load: async () => ({ operation }) } });
