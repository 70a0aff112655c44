import { groupDigits } from "../../base/text.js";
import { showCell } from "../cells.js";
import type { Block, Report, ReportTable } from "../report.js";
import { code, inTable, plain } from "./markdown-text.js";

/** A comment on GitHub holds 65,536 characters. This leaves room for words around the report. */
const MOST_BYTES = 60_000;

/** More rows than this never fit. */
const MOST_ROWS = 8000;

const MOST_NOTES = 8;

const leftOut = (all: readonly unknown[], most: number): string[] =>
  all.length > most ? [`${groupDigits(all.length - most)} more did not fit here.`] : [];

const listOf = (texts: readonly string[], most: number, mark: string): string =>
  [...texts.slice(0, most).map(plain), ...leftOut(texts, most)].map((text) => `${mark} ${text}`).join("\n");

function tableParts({ title, caption, columns, rows, remarks }: ReportTable, most: number): string[] {
  const rowOf = (cells: readonly string[]): string => `| ${cells.map(inTable).join(" | ")} |`;
  const body = rows.slice(0, most).map((row, i) =>
    columns.map((column, j) => {
      const shown = showCell(row[j] ?? null, column);
      // Our own numbers, such as <0.0001, need no more than an escape.
      const cell =
        typeof row[j] !== "string"
          ? shown.replace("<", "\\<")
          : column.fit === "tail"
            ? code(shown)
            : plain(shown);
      return [cell, plain(remarks?.texts[i]?.[j] ?? "")].join(" ").trim();
    }),
  );
  const head = columns.map((column) => (column.title === "#" ? "#" : plain(column.title)));
  const rule = columns.map(({ style }) => (style === undefined ? "---" : "--:"));
  return [
    `**${plain(title)}**`,
    [head, rule, ...body].map(rowOf).join("\n"),
    plain([...leftOut(rows, most), remarks?.key, caption].filter(Boolean).join(" ")),
  ];
}

function blockParts(block: Block, most: number): string[] {
  if (block.type === "paragraph") return [plain(block.text)];
  if (block.type === "explorer") return tableParts(block.fallback, most);
  return block.type === "table" && !block.detail && block.rows.length > 0 ? tableParts(block, most) : [];
}

/** Notes come first, since they say what was not read and a comment's reader has no standard error. */
function partsOf({ title, subtitle = "", findings, sections, notes = [] }: Report, most: number): string[] {
  const others = notes.filter((note) => !findings.includes(note));
  return [
    `### ${plain(title)}`,
    plain(subtitle),
    listOf(others, Math.min(most, MOST_NOTES), "> -"),
    listOf(findings, most, "-"),
    ...sections.flatMap(({ blocks }) => blocks.flatMap((block) => blockParts(block, most))),
  ].filter(Boolean);
}

/** What the terminal shows, with its lists cut until it fits into a pull request's comment. */
export function markdownOf(report: Report): string {
  const join = (parts: readonly string[]): string => `${parts.join("\n\n")}\n`;
  const fits = (parts: readonly string[]): boolean => Buffer.byteLength(join(parts)) <= MOST_BYTES;
  let parts = partsOf(report, MOST_ROWS);
  for (let most = MOST_ROWS / 2; most >= 1 && !fits(parts); most /= 2)
    parts = partsOf(report, Math.floor(most));
  while (!fits(parts)) parts = [...parts.slice(0, -2), "The rest did not fit here."];
  return join(parts);
}
