import { Argument, Option } from "commander";
import { defineCommand } from "../command.js";
import {
  columnOptions,
  manifestOption,
  outputOptions,
  type ColumnFlags,
  type OutputFlags,
} from "../options.js";

type Flags = ColumnFlags &
  OutputFlags & { readonly paths: string[]; readonly target?: string; readonly manifest?: string };

export const inspectCommand = defineCommand<Flags>({
  name: "inspect",
  summary: "show how tables are read, and what is wrong with them",
  arguments: [new Argument("<paths...>", "tables, or folders of them; - is standard input")],
  options: [
    new Option("--target <file>", "rank the tables by their distance from this one"),
    ...columnOptions,
    manifestOption,
    ...outputOptions(),
  ],
  examples: ["faultcast inspect metrics.csv", "faultcast inspect projects/ --target ours.csv"],
  async run(flags, { note, screen }) {
    const { inspect } = await import("../../tables/inspect.js");
    const { renderChunks } = await import("../../reports/render.js");
    const result = await inspect(flags);
    note(...result.notes);
    return renderChunks(result, { ...flags, ...screen });
  },
});
