import { Argument, Option } from "commander";
import type { MineOptions } from "../../mining/mine.js";
import { defineCommand } from "../command.js";
import { formatOption, outOption, redisOption, wholeNumber, type OutputFlags } from "../options.js";
import { earlierOptions, readingOptions } from "../repository-options.js";

export const mineCommand = defineCommand<MineOptions & OutputFlags>({
  name: "mine",
  summary: "turn repositories into labelled tables to learn from",
  arguments: [new Argument("<repos...>", "paths or git URLs")],
  options: [
    new Option("--dir <folder>", "where to write the tables").makeOptionMandatory(),
    ...earlierOptions,
    new Option("--snapshots <n>", "mine this many dates, --days apart (default: 1)").argParser(
      wholeNumber(1),
    ),
    ...readingOptions,
    redisOption,
    formatOption(),
    outOption,
  ],
  examples: [
    "faultcast mine ../shop ../billing --snapshots 3 --dir tables",
    "faultcast mine git@git.example.com:team/shop.git --dir tables --redis redis://localhost",
  ],
  async run(flags, { runner, note, screen }) {
    const { mine } = await import("../../mining/mine.js");
    const result = await mine({ ...flags, ...runner });
    const { renderChunks } = await import("../../reports/render.js");
    note(...result.notes);
    return renderChunks(result, { ...flags, ...screen });
  },
});
