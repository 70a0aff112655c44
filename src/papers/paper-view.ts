import { count, listNames } from "../base/text.js";
import { mean } from "../math/vector.js";
import { showCell, showNumber, signed } from "../reports/cells.js";
import { number, present, rowsOf, tableOf, text, type Fields } from "../reports/fields.js";
import type { Cell, Column, NumberStyle, Rows, ReportTable } from "../reports/report.js";
import type { PaperTable, TableRow } from "./paper-table.js";
import type { Reproduction } from "./paper.js";

const WORDS = new Map(
  Object.entries({
    auc: "AUC",
    f1: "F1",
    mcc: "MCC",
    pd: "PD",
    pf: "PF",
    tca: "TCA",
    mmd: "MMD",
    sd: "SD",
    ci: "CI",
    pct: "%",
    loc: "size",
    delta: "Δ",
    w: "W",
    a12: "A12",
  }),
);

const TITLES = new Map(
  Object.entries({
    p: "p",
    holm_p: "Holm's p",
    rank_sum_p: "Rank-sum p",
    rank_biserial: "Rank-biserial r",
    cliffs_d: "Cliff's delta",
    g_mean: "G-mean",
    n: "Rows",
  }),
);

const STYLES: readonly (readonly [RegExp, NumberStyle])[] = [
  [/^(n|instances|buggy|above|below|target_labels|best_k)$/, "count"],
  [/^w$/, "plain"],
  [/_pct$/, "hundredths"],
  [/(^|_)p$/, "p-value"],
  [/^(delta|difference|gap|cost_of)/, "difference"],
];

/** Turns `no_tca_auc` into "No TCA AUC", and `k10` into "k = 10". */
export function titleOf(key: string): string {
  const words = key.split("_").map((word) => WORDS.get(word) ?? word.replace(/^k(?=\d)/, "k = "));
  return TITLES.get(key) ?? words.join(" ").replace(/^(?!k )./, (first) => first.toUpperCase());
}

export const numberAt = (row: TableRow | undefined, key: string): number | null =>
  typeof row?.[key] === "number" ? row[key] : null;

export const columnOf = (rows: readonly TableRow[], key: string): (number | null)[] =>
  rows.map((row) => numberAt(row, key));

type Beside = {
  readonly row: TableRow;
  readonly key: string;
  readonly ours: Cell;
  readonly published: Cell;
  readonly difference: Cell;
};

function besides({ rows, columns, keys, published, difference }: PaperTable): Beside[] {
  return rows.flatMap((row, i) =>
    columns.slice(keys).map((key) => ({
      row,
      key,
      ours: row[key] ?? null,
      published: published?.[i]?.[key] ?? null,
      difference: difference?.[i]?.[key] ?? null,
    })),
  );
}

const BESIDE: Fields<Beside> = [
  text("column", "Column", ({ key }) => key),
  number("ours", "Ours", "plain", ({ ours }) => ours),
  number("published", "Published", "plain", ({ published }) => published),
  number("difference", "Difference", "difference", ({ difference }) => difference),
];

function remark(table: PaperTable, i: number, column: Column): string {
  const published = table.published![i]?.[column.key] ?? null;
  if (published === null || table.columns.indexOf(column.key) < table.keys) return "";
  const difference = numberAt(table.difference?.[i], column.key);
  const gap = signed(showNumber(difference, column.style === "p-value" ? "measure" : column.style));
  return showCell(published, column) + (difference === null ? "" : ` (${gap})`);
}

type Options = {
  readonly caption?: string;
  readonly detail?: boolean;
  readonly titleOf?: (key: string) => string;
};

/** Our figures in the paper's layout, with the paper's own and the difference under each. */
export function paperTable(name: string, table: PaperTable, options: Options = {}): ReportTable {
  const { columns, rows, keys, published } = table;
  const title = name.startsWith("table")
    ? `Table ${name.slice("table".length)}. ${table.title}`
    : table.title;
  const fields = columns.map((key) => {
    const heading = (options.titleOf ?? titleOf)(key);
    const style = STYLES.find(([pattern]) => pattern.test(key))?.[1] ?? "measure";
    const get = (row: TableRow) => row[key];
    return rows.some((row) => typeof row[key] === "string")
      ? text(key, heading, get)
      : number(key, heading, style, get);
  });
  const ours = tableOf(
    { name, title, caption: options.caption ?? "", detail: options.detail ?? false },
    fields,
    rows,
  );
  if (published === null) return ours;
  const names = columns.slice(0, keys).map((key) => text<Beside>(key, titleOf(key), ({ row }) => row[key]));
  const long = tableOf(
    { name: `${name}-beside-paper`, title: `${title}, beside the paper` },
    [...names, ...BESIDE],
    besides(table),
  );
  const texts = rows.map((_, i) => fields.map((field) => remark(table, i, field)));
  const key = "Under each figure is the paper's, with ours minus the paper's in brackets.";
  return { ...ours, remarks: { texts, key, table: long } };
}

/** Every figure of every table, one to a row. */
export function reproductionRows({
  tables,
}: Reproduction & { readonly tables: Readonly<Record<string, PaperTable>> }): Rows {
  const cells = Object.entries<PaperTable>(tables).flatMap(([name, table]) =>
    besides(table).map((beside) => ({
      ...beside,
      name,
      label: table.columns
        .slice(0, table.keys)
        .map((key) => beside.row[key])
        .join(" / "),
    })),
  );
  return rowsOf<(typeof cells)[number]>(
    [text("table", "", ({ name }) => name), text("row", "", ({ label }) => label), ...BESIDE],
    cells,
  );
}

/** A paper's findings, after a warning if the data is not its own, and before what the copies of rows are worth. */
export function paperFindings({ otherData, copies }: Reproduction, own: readonly string[]): string[] {
  const { rows, model, aucParted, aucTogether } = copies;
  return present(
    otherData.length > 0 &&
      `This is not the paper's data: the rows or labels of ${listNames(otherData, 5)} differ, so these figures neither confirm nor refute the paper's.`,
    ...own,
    rows > 0 &&
      `The files repeat ${count(rows, "row")}, and the paper's folds can train on a copy of a test row. ` +
        `With those folds, which are used here, ${model} has a mean AUC of ${showNumber(aucParted)}; with copies kept in one fold, ${showNumber(aucTogether)}.`,
  );
}

/** The mean distance between our figures and the paper's, in one column. */
export function meanGap({ difference }: PaperTable, key: string, rows: number = Infinity): number | null {
  const gaps = columnOf(difference?.slice(0, rows) ?? [], key).filter((gap) => gap !== null);
  return gaps.length === 0 ? null : mean(gaps.map(Math.abs));
}
