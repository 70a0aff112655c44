import type { Given, Options } from "../base/options/option.js";
import { choice, list, oneOrMore, orObject, path, text, toggle } from "../base/options/types.js";
import { checkProject } from "./check-project.js";
import type { Project } from "./project.js";

export const ONE_TABLE = orObject<Project>(path("file"), "a Project", checkProject);

export const TABLES = oneOrMore(orObject<Project>(path("path"), "a Project", checkProject), "path...");

const group = "Reading tables:";
const [column, columns] = [text("column"), list(text("column"), "column...")];

/** Each names columns in any letter case, and applies to every file that has them. */
export const COLUMN_OPTIONS = {
  label: { type: column, group, help: "the column that says which rows are defective" },
  labels: {
    type: path("file"),
    group,
    help: "a list of the defective modules, or a table of labels, joined by id",
    reads: "file",
  },
  size: { type: column, group, help: "the column that counts lines of code, or a sum such as la+ld" },
  id: { type: column, group, help: "the column that names each row" },
  project: {
    type: column,
    group,
    help: "the column that names each row's project, where a table holds several",
  },
  date: { type: column, group, help: "the column that dates each row" },
  ignore: { type: columns, group, help: "columns to leave out, or patterns such as 'APP-*'" },
  keep: { type: columns, group, help: "columns that are metrics, although they look like outcomes or names" },
  map: {
    type: list(text("a=b", 'two names, as in "Zeilen=loc"', /^\s*[^=\s][^=]*=\s*[^=\s][^=]*$/)),
    group,
    help: "two names for one metric; may be repeated",
  },
  decimal: {
    type: choice("mark", ["point", "comma"]),
    group,
    help: "the decimal mark, where a table does not show it",
  },
  sheet: { type: text("name"), group, help: "the sheet to read, where a workbook has several tables" },
  manifest: {
    type: path("file"),
    group,
    help: "a table that gives each file's project, and its size and label columns",
    reads: "file",
  },
} as const satisfies Options;

export const READ_OPTIONS = {
  ...COLUMN_OPTIONS,
  dedupe: { type: toggle, group, help: "drop rows that repeat an earlier one" },
} as const satisfies Options;

export type ReadOptions = Given<typeof READ_OPTIONS> & {
  /** No caller will see these tables, so they may be used as they lie, in the order that `matchMetrics` asks for. @internal */
  readonly forOwnUse?: boolean;
};
