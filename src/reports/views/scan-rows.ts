// A scan's CSV. The page's script bundles this too, so that its link gives the same columns.
import type { RankedUnit, ScanResult } from "../../ranking/results.js";
import { rowsOf, text, type Fields } from "../fields.js";
import type { Rows } from "../report.js";

type Scan = Pick<ScanResult, "unit" | "units" | "unread"> & {
  readonly folders: readonly Pick<RankedUnit, "rank" | "path">[];
};

const PLAIN = [
  "rank",
  "path",
  "name",
  "startLine",
  "endLine",
  "lines",
  "complexity",
  "edits",
  "score",
] as const;

/** The folder that holds a file. The root is ".". */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/"))) || ".";

export function scanRows(
  { unit, units, unread, folders }: Scan,
  listed: readonly RankedUnit[] = units,
): Rows {
  const folderRanks = new Map(folders.map(({ path, rank }) => [path, rank]));
  const fields: Fields<RankedUnit> = [
    ...PLAIN.map((key) => text<RankedUnit>(key, key, (of) => of[key])),
    units.some(({ coverage }) => coverage !== undefined) && text("coverage", "", ({ coverage }) => coverage),
    text("reasons", "", ({ reasons }) => reasons.join("; ")),
    text("fixes", "", ({ fixes }) => fixes.map(({ hash }) => hash).join(" ")),
    units.some(({ flagged }) => flagged !== undefined) && text("flagged", "", ({ flagged }) => flagged),
    unit !== "folder" &&
      folders.length > 0 &&
      text("folderRank", "", ({ path }) => folderRanks.get(folderOf(path))),
    // A line above the header would break the table, and a cell needs a row, of which there may be none.
    unread.note !== undefined && text(unread.note, "", () => null),
  ];
  return rowsOf(fields, listed);
}
