import type { BacktestOptions } from "../../mining/backtest.js";
import { defineCommand } from "../command.js";
import { formatOption, outOption, type OutputFlags } from "../options.js";
import { earlierOptions, modelOptions, readingOptions, repoArgument } from "../repository-options.js";

export const backtestCommand = defineCommand<BacktestOptions & OutputFlags>({
  name: "backtest",
  summary: "check how well scan would have done on a repository a year ago",
  arguments: [repoArgument],
  options: [...earlierOptions, ...modelOptions, ...readingOptions, formatOption(), outOption],
  examples: ["faultcast backtest", "faultcast backtest ../shop --rev v2.0 --days 180 --out backtest.html"],
  async run(flags, { runner, note, screen }) {
    const { backtest } = await import("../../mining/backtest.js");
    const result = await backtest({ ...flags, ...runner });
    const { renderChunks } = await import("../../reports/render.js");
    note(...result.notes);
    return renderChunks(result, { ...flags, ...screen });
  },
});
