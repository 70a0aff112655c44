import type { Given, Options } from "../base/options/option.js";
import { choice, path } from "../base/options/types.js";
import { saveReport } from "../reports/render.js";
import { runReproduction } from "../studies/papers/reproduce.js";
import { defineOperation, RANKING_OUTPUT_OPTIONS } from "./operation.js";
import { STUDY_OPTIONS } from "./study-options.js";

const OPTIONS = {
  paper: {
    type: choice("paper", ["tca-hybrid", "tcsboost-hs"]),
    help: "the paper",
    argument: true,
    required: true,
  },
  data: {
    type: path("folder"),
    help: "the folder that holds the study's files (default: download them)",
    reads: "tables",
  },
  ...STUDY_OPTIONS,
  repeats: { ...STUDY_OPTIONS.repeats, help: `${STUDY_OPTIONS.repeats.help} (default: as in the paper)` },
  dir: { ...STUDY_OPTIONS.dir, required: "command" },
  ...RANKING_OUTPUT_OPTIONS,
} as const satisfies Options;

export type ReproduceOptions = Given<typeof OPTIONS>;

export const operation = defineOperation({
  options: OPTIONS,
  examples: [
    "faultcast reproduce tca-hybrid --dir tca",
    "faultcast reproduce tcsboost-hs --data jureczko/ --dir tcsboost",
  ],
  run: (options) => runReproduction(options, saveReport),
  lastNote: ({ dir }) => `The report and its tables are in ${dir}.`,
});
