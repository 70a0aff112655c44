// The options that change a table's columns before they have roles: --map, and a sum for --size.
import { listNames } from "../base/text.js";
import { isFamiliarName, isNamed, metricKey } from "./column-names.js";
import { cellError, cellText, isWord, quote, type Column, type Table } from "./formats/table.js";
import type { ReadOptions } from "./table-options.js";

/** A column named `from` is read as `to`. */
export type Renaming = { readonly from: string; readonly to: string };

/**
 * A=B says that two names mean one metric, in either order. The name that stays is one of `needed`, such as a
 * model's metrics, or else the one that says more to faultcast, so that `loc` is still the size.
 */
export function renamingsOf(map: readonly string[] = [], needed: readonly string[] = []): Renaming[] {
  const worth = (name: string): number => 2 * Number(isNamed(name, ...needed)) + Number(isFamiliarName(name));
  return map.map((pair) => {
    const [a, b] = pair.split("=").map((name) => name.trim()) as [string, string];
    return worth(a) > worth(b) ? { from: b, to: a } : { from: a, to: b };
  });
}

export const termsOf = (size: string): string[] => size.split("+").map((term) => term.trim());

/** The options may use either name of a metric. */
export function renameOptions(options: ReadOptions, renamings: readonly Renaming[]): ReadOptions {
  const rename = (name: string): string =>
    renamings.reduce((now, { from, to }) => (isNamed(now, from) ? to : now), name);
  const both = (names?: readonly string[]): string[] | undefined =>
    names?.flatMap((name) => [name, rename(name)]);
  const { label, size, id, ignore, keep } = options;
  return {
    ...options,
    label: label && rename(label),
    size: size?.replace(/[^+]+/g, rename),
    id: id && rename(id),
    ignore: both(ignore),
    keep: both(keep),
  };
}

function renameColumn(table: Table, { from, to }: Renaming): Table {
  const old = table.columns.find(({ name }) => isNamed(name, from));
  if (!old) return table;
  const rival = table.columns.find((column) => column !== old && metricKey(column.name) === metricKey(to));
  const note = rival
    ? `has both ${listNames([old.name, rival.name])}, so --map leaves them apart.`
    : `read ${old.name} as ${to}.`;
  const columns = table.columns.map((column) =>
    column === old && !rival ? { ...column, name: to } : column,
  );
  return { ...table, columns, notes: [...table.notes, note] };
}

/** Adds the column that `la+ld` stands for. A row that lacks a term lacks the sum. */
function addSum(table: Table, size: string): Table {
  const find = (asked: string): Column | undefined => table.columns.find(({ name }) => isNamed(name, asked));
  const terms = termsOf(size).map(find);
  if (find(size) || !terms.every((term) => term !== undefined)) return table;
  const numbers = new Float64Array(table.rows);
  for (const term of terms) {
    for (let row = 0; row < table.rows; row++) {
      if (isWord(term, row))
        throw cellError(
          table,
          term.name,
          row,
          `${quote(cellText(term, row))} is no number, and --size adds it up.`,
        );
      numbers[row]! += term.numbers[row]!;
    }
  }
  const counts = { numbers: numbers.filter(Number.isFinite).length, words: 0 };
  const total: Column = { name: size.trim(), declared: "number", numbers, texts: [], counts };
  return { ...table, columns: [...table.columns, total] };
}

export function adaptColumns(table: Table, renamings: readonly Renaming[], size: string | undefined): Table {
  const renamed = renamings.reduce(renameColumn, table);
  return size === undefined ? renamed : addSum(renamed, size);
}
