// What --labels names: a plain list of defective modules, or a table with or without a label column.
import { decode } from "../../base/decode.js";
import { InputError } from "../../base/errors.js";
import { isNamed, isVagueLabel, labelRank } from "../column-names.js";
import { parseTable, readBytes } from "../formats/read-table.js";
import { cellText, quote, takeTableRows, type Column, type Table } from "../formats/table.js";
import { asNumbers, labelCandidates, readCounts, refuseRivals } from "../labels.js";
import { bugRows } from "../read-bug-ids.js";
import { onlyModules } from "../spreadsheet-rows.js";
import type { ReadOptions } from "../table-options.js";

export type Entry = {
  readonly name: string;
  /** Its number of defects, or NaN if that is unknown. */
  readonly bugs: number;
  /** Its project, where the file has the column that --project names. */
  readonly project?: string;
  /** It stands at the top, so it may be a heading. */
  readonly isFirst?: true;
};

export type LabelFile = {
  readonly path: string;
  /** The entries by each column that could name the modules. */
  readonly lists: readonly (readonly Entry[])[];
  /** The name of its label column, if it has one. */
  readonly label: string | undefined;
  /** Whether it names only defective modules, so that all others are clean. */
  readonly onlyDefective: boolean;
  readonly notes: readonly string[];
};

/** A cell may name several files. The commas of a signature, as in `add(int, int)`, part nothing. */
const namesIn = (cell: string): string[] =>
  (cell.includes("(") ? [cell] : cell.split(/[,;|\n]/)).map((name) => name.trim()).filter(Boolean);

/** The names of a text with one on each line, or with all on one. Null for a table. */
function readList(text: string): string[] | null {
  const lines = text
    .replace(/^\s*\[(?=\s*")|(?<=")\s*\]\s*$/g, "")
    .split(/[\r\n]+/)
    .map((line) =>
      line
        .trim()
        .replace(/^[,;\s]+/, "")
        .replace(/(?<![,;\s])[,;\s]+$/, ""),
    )
    .filter((line) => !/^(?:$|#\s|sep=)/.test(line));
  const unquoted = (name: string): string => name.replace(/^(["'])(.*)\1$/, "$2").replaceAll("\\\\", "\\");
  if (/^\s*[[{]\s*[[{]|^\s*\{|^@data\b/im.test(text)) return null;
  if (lines.length === 1) return namesIn(lines[0]!).map(unquoted);
  if (lines.some((line) => /[,;|\t]/.test(line.replace(/\([^()]*\)/g, "")))) return null;
  // A bullet, or the count that `uniq -c` writes.
  return lines.map((line) => unquoted(line.replace(/^(?:[-*•]|\d+)\s+/, "")));
}

const TRACKER_COUNTS = /votes|watch|comments|estimate|time|points/i;

/** Taking such a table for a list would call its clean rows defective. */
function refuseUnnamedLabel({ file, columns }: Table): void {
  const flag = columns.find((column, j) => {
    const zeros = asNumbers(column).numbers.filter((value) => value === 0).length;
    // One zero in the first column is where an index starts.
    return zeros > (j === 0 ? 1 : 0) && !TRACKER_COUNTS.test(column.name);
  });
  if (!flag) return;
  throw new InputError(
    `${file} has no label column that faultcast knows by name. If ${quote(flag.name)} is one, name it with --label. ` +
      "If every row is defective, keep only the column of names.",
  );
}

function fromTable(whole: Table, options: ReadOptions): Omit<LabelFile, "path"> {
  const isTracker = !whole.columns.some(
    ({ name }) => isNamed(name, options.label) || (labelRank(name) >= 0 && !isVagueLabel(name)),
  );
  const { rows, notes = [] } = isTracker ? bugRows(whole) : {};
  const table = rows ? takeTableRows(whole, rows) : whole;
  const find = (asked?: string): Column | undefined => table.columns.find(({ name }) => isNamed(name, asked));
  // In a tracker's export, "Bug" holds a key for each row, and "Labels" holds tags or nothing.
  const candidates = labelCandidates(table.columns).filter(
    (column) =>
      asNumbers(column).counts.numbers > asNumbers(column).counts.words ||
      (column.counts.words === 0 && !isVagueLabel(column.name)),
  );
  const label = find(options.label) ?? candidates[0];
  if (!label) refuseUnnamedLabel(table);
  else if (!find(options.label))
    refuseRivals(
      table,
      label,
      table.columns.filter(({ name }) => labelRank(name) >= 0),
    );
  const bugs = label ? readCounts(table, label) : new Float64Array(table.rows).fill(1);
  const project = find(options.project);
  const listOf = (column: Column): Entry[] => [
    ...(label ? [] : [{ name: column.name, bugs: 1, isFirst: true } as const]),
    ...Array.from(bugs).flatMap((own, row) =>
      (label ? [cellText(column, row)] : namesIn(cellText(column, row)))
        .filter(Boolean)
        .map((name) => ({ name, bugs: own, project: project && cellText(project, row) })),
    ),
  ];
  const named = find(options.id) ? [find(options.id)!] : table.columns;
  return {
    lists: named.filter((column) => column !== label && column !== project).map(listOf),
    label: label?.name,
    notes,
    onlyDefective: bugs.every((own) => own > 0),
  };
}

export async function readLabelFile(path: string, options: ReadOptions): Promise<LabelFile> {
  const origin = { file: path, options };
  const bytes = await readBytes(path, origin);
  const text = await decode(bytes);
  const names = text.includes("\0") ? null : readList(text);
  if (!names) return { path, ...fromTable(onlyModules(await parseTable(bytes, origin)), options) };
  if (names.length === 0) throw new InputError(`${path} is empty.`);
  const list = names.map((name, i): Entry => ({ name, bugs: 1, ...(i === 0 && { isFirst: true }) }));
  return { path, lists: [list], label: undefined, onlyDefective: true, notes: [] };
}
