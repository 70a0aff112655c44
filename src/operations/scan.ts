import type { Given, Options } from "../base/options/option.js";
import { choice, oneOrMore, path, text } from "../base/options/types.js";
import { scan } from "../mining/scan.js";
import { defineOperation } from "./operation.js";
import { formatOption, FORMATS, RANKING_OUTPUT_OPTIONS } from "./output-options.js";
import { MODEL_OPTIONS, REPO, REPOSITORY_OPTIONS } from "./repository-options.js";

const OPTIONS = {
  repo: REPO,
  rev: { type: text("rev"), help: "the commit to read (default: HEAD)" },
  unit: { type: choice("unit", ["function", "file"]), help: "what to list", default: "function" },
  since: { type: text("ref"), help: "list only what was changed since leaving this branch" },
  coverage: {
    type: oneOrMore(path("file")),
    help: "an LCOV, Cobertura, JaCoCo or Go report: put what is risky and untested first; may be repeated",
    reads: "file",
    config: true,
  },
  ...MODEL_OPTIONS,
  ...REPOSITORY_OPTIONS,
  ...RANKING_OUTPUT_OPTIONS,
  format: formatOption([...FORMATS, "sarif"]),
} as const satisfies Options;

export type ScanOptions = Given<typeof OPTIONS>;

export const operation = defineOperation({
  options: OPTIONS,
  examples: [
    "faultcast scan",
    "faultcast scan ../shop --coverage coverage/lcov.info --out risks.html",
    "faultcast scan --since origin/main --top 10 --out faultcast.sarif",
  ],
  run: (options) => scan(options),
});
