import { Option } from "commander";
import type { ScanOptions } from "../../mining/scan.js";
import { defineCommand } from "../command.js";
import { outputOptions, type Format, type OutputFlags } from "../options.js";
import { modelOptions, readingOptions, repoArgument } from "../repository-options.js";

export const scanCommand = defineCommand<ScanOptions & OutputFlags<Format>>({
  name: "scan",
  summary: "rank the functions of a git repository, to review and test first",
  arguments: [repoArgument],
  options: [
    new Option("--rev <rev>", "the commit to read (default: HEAD)"),
    new Option("--unit <unit>", "what to list (default: function)").choices(["function", "file"]),
    new Option("--since <ref>", "list only what was changed since leaving this branch"),
    new Option("--coverage <file>", "an LCOV file: put what is risky and untested first"),
    ...modelOptions,
    ...readingOptions,
    ...outputOptions(["table", "csv", "json", "html", "sarif"]),
  ],
  examples: [
    "faultcast scan",
    "faultcast scan ../shop --coverage coverage/lcov.info --out risks.html",
    "faultcast scan --since origin/main --top 10 --out faultcast.sarif",
  ],
  async run(flags, { runner, note, screen }) {
    const { scan } = await import("../../mining/scan.js");
    const result = await scan({ ...flags, ...runner });
    const { renderChunks } = await import("../../reports/render.js");
    note(...result.notes);
    return renderChunks(result, { ...flags, ...screen });
  },
});
