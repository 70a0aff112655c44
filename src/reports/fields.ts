import { groupDigits } from "../base/text.js";
import {
  USUAL_TOP,
  type Audience,
  type Cell,
  type Column,
  type NumberStyle,
  type Paragraph,
  type Rows,
  type ReportTable,
} from "./report.js";

/** A column, and how to get its cell from an item. */
export type Field<Item> = Column & {
  readonly get: (item: Item) => Cell | undefined;
  readonly link?: (item: Item) => string | null | undefined;
};

/** `false` stands for a column that does not apply. */
export type Fields<Item> = readonly (Field<Item> | false)[];

export function text<Item>(
  key: string,
  title: string,
  get: Field<Item>["get"],
  fit?: Column["fit"],
): Field<Item> {
  return { key, title, get, ...(fit && { fit }) };
}

export function number<Item>(
  key: string,
  title: string,
  style: NumberStyle,
  get: Field<Item>["get"],
): Field<Item> {
  return { key, title, style, get };
}

/** The field, unless no item has a value for it. */
export function ifAny<Item>(items: readonly Item[], field: Field<Item>): Field<Item> | false {
  return items.some((item) => (field.get(item) ?? "") !== "") && field;
}

/** Makes each row only when it is written. */
export function rowsOf<Item>(fields: Fields<Item>, items: Iterable<Item>): Rows {
  const used = fields.filter((field) => field !== false);
  function* rows(): Generator<Cell[]> {
    for (const item of items) yield used.map(({ get }) => get(item) ?? null);
  }
  return { header: used.map(({ key }) => key), rows: rows() };
}

export function tableOf<Item>(
  about: Omit<ReportTable, "type" | "columns" | "rows">,
  fields: Fields<Item>,
  items: readonly Item[],
): ReportTable {
  const columns = fields.filter((field) => field !== false);
  const links =
    columns.some(({ link }) => link) && items.map((item) => columns.map(({ link }) => link?.(item)));
  return { type: "table", ...about, ...(links && { links }), columns, rows: [...rowsOf(fields, items).rows] };
}

export const paragraph = (words: string): Paragraph => ({ type: "paragraph", text: words });

/** Drops what does not apply from a list of findings, blocks or sections. */
export function present<T>(...items: readonly (T | false | "" | null | undefined)[]): T[] {
  return items.filter((item): item is T => Boolean(item));
}

/** The start of a ranking, and a caption that says so if there is more. */
export function topOf<Item>(
  items: readonly Item[],
  { top, page }: Audience,
): { shown: Item[]; more: string } {
  const shown = items.slice(0, top ?? (page ? 500 : USUAL_TOP));
  const more = `Showing ${groupDigits(shown.length)} of ${groupDigits(items.length)}: --top N shows more.`;
  return { shown, more: shown.length < items.length ? more : "" };
}
