import { showCell } from "../cells.js";
import { printable } from "../../base/printable.js";
import type { Cell, Column, ReportTable } from "../report.js";

const SPELLED = new Map([
  ["\\", "\\textbackslash{}"],
  ["^", "\\textasciicircum{}"],
  ["~", "\\textasciitilde{}"],
  ["<", "\\textless{}"],
  [">", "\\textgreater{}"],
  ["|", "\\textbar{}"],
  // At the start of a row, these two would be read as options of the line break before it.
  ["[", "{[}"],
  ["*", "{*}"],
  ["–", "--"],
  ["→", "$\\rightarrow$"],
  ["±", "$\\pm$"],
  ["×", "$\\times$"],
  ["Δ", "$\\Delta$"],
]);

const escape = (text: string): string =>
  text.replace(/[\\^~<>|[*–→±×Δ&%$#_{}]/g, (sign) => SPELLED.get(sign) ?? `\\${sign}`);

function latexCell(cell: Cell, column: Column): string {
  const text = escape(showCell(cell, column));
  return typeof cell === "number" ? text.replace(/^-(?=\d)/, "$$-$$") : text;
}

/** More rows than these do not fit on a page. */
const PAGE_ROWS = 40;
const AT_MOST_A_LINE = String.raw`\ifdim\width>\linewidth\linewidth\else\width\fi`;

const line = (cells: readonly string[]): string => `${cells.join(" & ")} \\\\`;

function fittedTabular(columns: readonly Column[], rows: ReportTable["rows"]): string[] {
  return [
    `\\resizebox{${AT_MOST_A_LINE}}{!}{%`,
    `\\begin{tabular}{${columns.map(({ style }) => (style ? "r" : "l")).join("")}}`,
    "\\toprule",
    line(columns.map((column) => escape(printable(column.title)))),
    "\\midrule",
    ...rows.map((row) => line(columns.map((column, j) => latexCell(row[j] ?? null, column)))),
    "\\bottomrule",
    "\\end{tabular}",
    "}",
  ];
}

/** A table in the booktabs style. A broad one shrinks to the page. A long one is cut into pages, as `longtable` cannot shrink. */
export function latexTable({ name, title, caption, columns, rows }: ReportTable): string {
  // LaTeX numbers its tables itself.
  const heading = escape(printable(title.replace(/^Table \w+\. /, "")));
  const first = `\\caption{${heading}${caption ? `. ${escape(printable(caption))}` : ""}}\\label{tab:${name}}`;
  const later = `\\addtocounter{table}{-1}\\caption[]{${heading} (continued)}`;
  const pages = Array.from({ length: Math.max(1, Math.ceil(rows.length / PAGE_ROWS)) }, (_, page) =>
    [
      "\\begin{table}\\centering\\small",
      page === 0 ? first : later,
      ...fittedTabular(columns, rows.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS)),
      "\\end{table}\n",
    ].join("\n"),
  );
  // LaTeX holds only so many floats at a time.
  return `% Needs \\usepackage{booktabs,graphicx}\n${pages.join("\\clearpage\n")}`;
}
