import { InputError } from "../base/errors.js";
import type { WriteOptions } from "../base/job-files.js";
import {
  checkOptions,
  withDefaults,
  type Given,
  type Options,
  type Settled,
  type ValueType,
} from "../base/options/option.js";
import { text, toggle, whole } from "../base/options/types.js";
import { listNames } from "../base/text.js";
import { jsonChunks } from "../reports/formats/json.js";
import type { Remarks } from "../reports/remarks/remarks.js";
import { csvChunks } from "../tables/write-csv.js";
import { FORMATS, RANKING_OUTPUT_OPTIONS, REMARK_FORMATS } from "./output-options.js";
import { viewOf, type Result } from "./views.js";

const OPTIONS = {
  format: { type: text("format") as ValueType<Format>, help: "table, unless given" },
  top: RANKING_OUTPUT_OPTIONS.top,
  width: { type: whole(1), help: "the terminal's columns", default: 100 },
  color: { type: toggle, help: "lets a table use bold and dim text", default: false },
} as const satisfies Options;

export type Format = (typeof FORMATS | typeof REMARK_FORMATS)[number];

export type RenderOptions = Given<typeof OPTIONS>;

async function remarksOf(result: Result, top: number | undefined): Promise<Remarks | null> {
  if (result.kind === "scan") return (await import("../reports/remarks/scan.js")).scanRemarks(result, top);
  if (result.kind !== "review") return null;
  return (await import("../reports/remarks/review.js")).reviewRemarks(result, top);
}

/** A result as text in pieces, to be written one after another. Each format loads only its own libraries. */
export async function renderChunks(result: Result, options: RenderOptions = {}): Promise<Iterable<string>> {
  const {
    format = "table",
    top,
    width,
    color,
  } = withDefaults(OPTIONS, checkOptions(OPTIONS, options)) as Settled<typeof OPTIONS>;
  const view = await viewOf(result);
  const listed = top === undefined ? result : (view.cut?.(result, top) ?? result);
  if (format === "json") return jsonChunks(listed);
  if (format === "csv") {
    const { header, rows } = view.csv(listed);
    return csvChunks(header, rows);
  }
  if (format === "table") {
    const { terminalChunks } = await import("../reports/formats/terminal.js");
    return terminalChunks(view.report(result, { top, page: false }), width, color);
  }
  if (format === "html") {
    const { htmlPage } = await import("../reports/formats/html.js");
    return [await htmlPage(view.report(result, { top, page: true }), top)];
  }
  if (format === "markdown") {
    const { markdownOf } = await import("../reports/formats/markdown.js");
    const report = view.report(result, { top, page: false });
    return [markdownOf({ ...report, notes: "notes" in result ? result.notes : report.notes })];
  }
  const remarks = await remarksOf(result, top);
  if (remarks && format === "sarif")
    return jsonChunks((await import("../reports/formats/sarif.js")).sarifOf(remarks));
  if (remarks && format === "github")
    return (await import("../reports/formats/github.js")).githubCommands(remarks);
  if (remarks && format === "gitlab")
    return (await import("../reports/formats/gitlab.js")).codeQualityChunks(remarks);
  const formats = [...FORMATS, ...(remarks ? REMARK_FORMATS : [])];
  throw new InputError(
    `A result of ${result.kind} has no format "${format}". Use ${listNames(formats, 8, "or")}.`,
  );
}

/** A result as terminal text, CSV, JSON, Markdown or one HTML page. A scan or a review also has the forges' formats. */
export async function render(result: Result, options: RenderOptions = {}): Promise<string> {
  return [...(await renderChunks(result, options))].join("");
}

/**
 * Writes report.html, each table as CSV and LaTeX, and each figure as SVG. Gives the files' paths.
 * It writes none if one would replace an input, or anything but its own earlier report of this kind of result.
 */
export async function saveReport(
  result: Result,
  folder: string,
  options: WriteOptions = {},
): Promise<string[]> {
  const [view, { reportFiles }, { inputsOf, withFiles }, { ownFiles }] = await Promise.all([
    viewOf(result),
    import("../reports/formats/files.js"),
    import("../base/job-files.js"),
    import("../base/own-files.js"),
  ]);
  return withFiles({ inputs: inputsOf(result, options) }, async () => {
    const own = ownFiles(folder, `${result.kind} report`);
    const files = await reportFiles(view.report(result, { top: undefined, page: true }));
    const paths = await own.write(files);
    // A table of earlier settings would pass for part of this report.
    await own.keepOnly(files.map(([name]) => name));
    return paths;
  });
}
