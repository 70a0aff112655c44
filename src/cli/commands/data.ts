import { Argument, Option } from "commander";
import type { DataOptions } from "../../tables/fetch-data.js";
import { defineCommand } from "../command.js";
import { formatOption, outOption, type OutputFlags } from "../options.js";

export const dataCommand = defineCommand<DataOptions & OutputFlags>({
  name: "data",
  summary: "list public defect data, or download a family of it",
  arguments: [
    new Argument("<action>", "what to do").choices(["list", "fetch"]),
    new Argument("[name]", "the family to fetch"),
  ],
  options: [
    new Option("--mirror <url>", "download from this base URL (default: FAULTCAST_DATA_MIRROR, or GitHub)"),
    formatOption(),
    outOption,
  ],
  examples: ["faultcast data list", "faultcast data fetch jureczko62"],
  async run(flags, { runner, note, screen }) {
    const { data } = await import("../../tables/fetch-data.js");
    const { renderChunks } = await import("../../reports/render.js");
    const result = await data({ ...flags, ...runner });
    note(...result.notes);
    return renderChunks(result, { ...flags, ...screen });
  },
});
