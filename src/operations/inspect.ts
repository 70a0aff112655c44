import type { Given, Options } from "../base/options/option.js";
import { inspect } from "../tables/inspect.js";
import { COLUMN_OPTIONS, ONE_TABLE, TABLES } from "../tables/table-options.js";
import { CALL_OPTIONS } from "../tasks/runner-options.js";
import { defineOperation } from "./operation.js";
import { RANKING_OUTPUT_OPTIONS } from "./output-options.js";

const OPTIONS = {
  paths: {
    type: TABLES,
    help: "tables, or folders of them; - is standard input",
    argument: true,
    required: true,
    reads: "tables",
  },
  target: { type: ONE_TABLE, help: "rank the tables by their distance from this one", reads: "file" },
  ...COLUMN_OPTIONS,
  ...CALL_OPTIONS,
  ...RANKING_OUTPUT_OPTIONS,
} as const satisfies Options;

export type InspectOptions = Given<typeof OPTIONS>;

export const operation = defineOperation({
  options: OPTIONS,
  examples: ["faultcast inspect metrics.csv", "faultcast inspect projects/ --target ours.csv"],
  run: (options) => inspect([options.paths].flat(), options.target, options),
});
