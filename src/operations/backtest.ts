import type { Given, Options } from "../base/options/option.js";
import { backtest } from "../mining/backtest.js";
import { defineOperation } from "./operation.js";
import { OUTPUT_OPTIONS } from "./output-options.js";
import { EARLIER_OPTIONS, MODEL_OPTIONS, REPO, REPOSITORY_OPTIONS } from "./repository-options.js";

const OPTIONS = {
  repo: REPO,
  ...EARLIER_OPTIONS,
  ...MODEL_OPTIONS,
  ...REPOSITORY_OPTIONS,
  ...OUTPUT_OPTIONS,
} as const satisfies Options;

export type BacktestOptions = Given<typeof OPTIONS>;

export const operation = defineOperation({
  options: OPTIONS,
  examples: ["faultcast backtest", "faultcast backtest ../shop --rev v2.0 --days 180 --out backtest.html"],
  run: (options) => backtest(options),
});
