import { readFile } from "node:fs/promises";
import { decode } from "../base/decode.js";
import { InputError } from "../base/errors.js";
import { count, listNames } from "../base/text.js";
import { readTable, unreadable } from "./formats/read-table.js";
import { cellText, quote, type Column, type Table } from "./formats/table.js";

export type BugIds = { readonly ids: readonly string[]; readonly notes: readonly string[] };

/** What trackers call the id that people write in a message, best first: Jira and GitHub have an internal `id` too. */
const ID_NAMES =
  "issuekey workitemkey key identifier idreadable iid number issuenumber bugid issueid ticketid workitemid bug issue ticket # id".split(
    " ",
  );
const KIND_NAMES = "issuetype worktype workitemtype fieldsissuetypename tracker type kind".split(" ");
const OTHER_WORK =
  /^(?:(?:user )?story|(?:sub-?)?task|epic|(?:new )?feature(?: request)?|improvement|enhancement|documentation|test|wish|question)$/i;

/** An id has a digit and no space. It may come as `#12`, as `12.0`, in quotes, or as the bug's URL. */
function asId(cell: string): string | undefined {
  const id = cell
    .trim()
    .replace(/^["']|["']$/g, "")
    .replace(/^#|^https?:.*[/=](?=[^/=]+\/?$)|\/$|(?<=^\d+)\.0$/g, "");
  return /^(?=.*\d)[\p{L}\d][\p{L}\d_#./-]{0,99}$/u.test(id) ? id : undefined;
}

/** Ids alone, also as a JSON list, or lines that each start with one. Null for anything else. */
function readList(text: string): string[] | null {
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.replace(/(?:^|\s)#(?: .*)?$/, "").match(/[^\s,;[\]]+/g) ?? [])
    .filter(({ length }) => length > 0);
  const [all, firsts] = [lines.flat().map(asId), lines.map(([first]) => asId(first!))];
  // After a key such as SHOP-12, a number is a count or a date.
  const areAlike = new Set(all.map((id) => /^\d/.test(id ?? ""))).size === 1;
  if (all.every((id) => id !== undefined) && (areAlike || lines.length === 1)) return all;
  return firsts.every((id) => id !== undefined) ? firsts : null;
}

function findColumn(columns: readonly Column[], names: readonly string[]): Column | undefined {
  const keys = columns.map(({ name }) => name.toLowerCase().replace(/[^a-z#]/g, ""));
  return columns[keys.indexOf(names.find((name) => keys.includes(name)) ?? "?")];
}

/** The rows of a tracker's export that are not plainly other work. */
export function bugRows({ file, columns, rows: all }: Table): { rows: number[]; notes: string[] } {
  const kind = findColumn(columns, KIND_NAMES);
  const rows = Array.from({ length: all }, (_, row) => row).filter(
    (row) => !kind || !OTHER_WORK.test(cellText(kind, row)),
  );
  if (rows.length === all) return { rows, notes: [] };
  const passed = count(all - rows.length, "row");
  return {
    rows,
    notes: [`${file}: passed over ${passed} whose ${quote(kind!.name)} is other work, such as a story.`],
  };
}

async function readExport(path: string): Promise<BugIds> {
  const table = await readTable(path, { decimal: "point" });
  const { columns } = table;
  const column = findColumn(columns, ID_NAMES) ?? (columns.length === 1 ? columns[0] : undefined);
  if (!column) {
    const names = listNames(columns.map(({ name }) => quote(name)));
    throw new InputError(`${path} has no column of bug ids among ${names}. Name that column "key" or "id".`);
  }
  const bugs = bugRows(table);
  // A sheet that is a bare list has an id for its header.
  const ids = [column.name, ...bugs.rows.map((row) => cellText(column, row))].flatMap(
    (cell) => asId(cell) ?? [],
  );
  return {
    ids,
    notes: [
      `${path}: read ${count(ids.length, "bug id")} from the column ${quote(column.name)}.`,
      ...bugs.notes,
    ],
  };
}

/** Reads a plain list of bug ids, or a tracker's export as CSV, JSON or xlsx. */
export async function readBugIds(path: string): Promise<BugIds> {
  const bytes = await readFile(path).catch((cause: unknown) => Promise.reject(unreadable(path, cause)));
  const listed = readList(await decode(bytes));
  const read = listed ? { ids: listed, notes: [] } : await readExport(path);
  if (read.ids.length === 0) throw new InputError(`${path} holds no bug id, such as SHOP-12 or #341.`);
  return read;
}
