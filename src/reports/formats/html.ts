import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { Eta } from "eta";
import { packageFile, VERSION } from "../../base/package.js";
import { printable } from "../../base/printable.js";
import { groupDigits } from "../../base/text.js";
import { TOP_LEVEL } from "../../repository/code/names.js";
import { isWebAddress } from "../../repository/forge.js";
import { showCell } from "../cells.js";
import { labelsOf } from "../charts/chart.js";
import { figuresInStep } from "../charts/tones.js";
import { termsIn } from "../glossary.js";
import type { Block, Explorer, Figure, Report, ReportTable } from "../report.js";
import { csvTable } from "./csv.js";
import { latexTable } from "./latex.js";

/** Longer tables make a page slow to open. */
const MOST_ROWS = 2000;

/** More would push an explorer's first rows off the screen. */
const FINDINGS_ABOVE_EXPLORER = 2;

const folder = packageFile("dist", "page");
const asset = (name: string): string => readFileSync(packageFile("dist", "page", name), "utf8");

const eta = new Eta({ views: folder, cache: true, rmWhitespace: true });
const { escapeFunction } = eta.config;
eta.configure({ escapeFunction: (value) => escapeFunction(printable(String(value))) });

function download(label: string, name: string, type: string, text: string): object {
  return { label, name, url: `data:${type};base64,${Buffer.from(text).toString("base64")}` };
}

function kindOf({ columns, rows }: ReportTable, j: number): string {
  if (columns[j]!.style) return "number";
  return columns[j]!.fit && rows.some((row) => `${row[j]}`.length > 30) ? "prose" : "name";
}

/** Rows that are methods or measures have names to explain. Others hold users' text. */
function rowNames({ columns, rows }: ReportTable): string[] {
  const named = [...columns.keys()].filter((j) => /^(method|measure|order)$/.test(columns[j]!.key));
  return [...new Set(named.flatMap((j) => rows.map((row) => String(row[j]))))];
}

function tableOnPage(table: ReportTable, mostRows: number): object {
  const { name, columns, rows, caption, remarks } = table;
  const whole = table.whole === true || rows.length <= mostRows;
  const cut = `The first ${groupDigits(mostRows)} of ${groupDigits(rows.length)} rows. CSV and JSON output hold all.`;
  const files = () => [
    download("CSV", `${name}.csv`, "text/csv", csvTable(table)),
    ...(rows.length <= MOST_ROWS
      ? [download("LaTeX", `${name}.tex`, "application/x-tex", latexTable(table))]
      : []),
    ...(remarks
      ? [download("CSV with the paper", `${remarks.table.name}.csv`, "text/csv", csvTable(remarks.table))]
      : []),
  ];
  return {
    ...table,
    caption: [remarks?.key, caption, whole ? "" : cut].join(" ").trim(),
    columns: columns.map(({ title }, j) => ({
      title,
      kind: kindOf(table, j),
      meaning: termsIn([title])
        .map(({ meaning }) => meaning)
        .join(" "),
    })),
    terms: termsIn([table.title, ...columns.map(({ title }) => title), caption, ...rowNames(table)]),
    rows: rows
      .slice(0, whole ? undefined : mostRows)
      .map((row) => columns.map((column, j) => showCell(row[j] ?? null, column))),
    links: table.links?.map((row) => row.map((url) => url && isWebAddress(url) && url)),
    files: whole ? files() : [],
  };
}

/** A figure is drawn twice, since one that shrank to a phone's width could not be read. */
async function figureOnPage(figure: Figure): Promise<object> {
  const { drawFigure, NARROW, WIDE } = await import("../charts/draw.js");
  const wide = drawFigure(figure, WIDE);
  const file = download("SVG", `${figure.name}.svg`, "image/svg+xml", wide);
  return {
    ...figure,
    wide,
    narrow: drawFigure(figure, NARROW),
    file,
    terms: termsIn([figure.title, figure.caption, ...labelsOf(figure.chart)]),
  };
}

function explorerOnPage({ type, code, lead, fallback }: Explorer, mostRows: number): object {
  // Inside a script element, only "<" can end the data early. Spelled-out control codes are JSON too.
  const json = printable(JSON.stringify(code)).replaceAll("<", "\\u003c");
  const words = [
    "Rank",
    "McCabe",
    "Edits, 365 days",
    "Fixes",
    "Score",
    code.units.some((unit) => typeof unit[11].coverage === "number") ? "Tested" : "",
    code.units[0]?.[11].flagged === undefined ? "" : "In budget",
    code.units.some(([, name]) => name === TOP_LEVEL) ? TOP_LEVEL : "",
  ];
  return {
    type,
    unit: code.unit,
    json,
    lead,
    terms: termsIn(words),
    fallback: tableOnPage(fallback, mostRows),
  };
}

async function blockOnPage(block: Block, mostRows: number): Promise<object> {
  switch (block.type) {
    case "paragraph":
      return { ...block, terms: termsIn([block.text]) };
    case "table":
      return tableOnPage(block, mostRows);
    case "figure":
      return figureOnPage(block);
    case "explorer":
      return explorerOnPage(block, mostRows);
  }
}

/** One page that loads nothing. Its policy lets no script run but its own. */
export async function htmlPage(report: Report, top: number = 0): Promise<string> {
  const sections = await Promise.all(
    figuresInStep(report.sections).map(async ({ title, blocks }) => ({
      title,
      blocks: await Promise.all(blocks.map((block) => blockOnPage(block, Math.max(MOST_ROWS, top)))),
    })),
  );
  const explores = report.sections.some(({ blocks }) => blocks.some(({ type }) => type === "explorer"));
  const script = [asset("sort-tables.js"), explores ? asset("explorer.js") : ""].join("").trim();
  const scriptHash = createHash("sha256").update(script).digest("base64");
  const above = explores ? FINDINGS_ABOVE_EXPLORER : Infinity;
  const findings = {
    findings: report.findings.slice(0, above),
    folded: report.findings.slice(above),
    terms: explores ? [] : termsIn(report.findings),
  };
  const page = {
    ...report,
    ...findings,
    explores,
    sections,
    script,
    scriptHash,
    style: asset("report.css"),
    version: VERSION,
  };
  return `${eta.render("report", page)}\n`;
}
