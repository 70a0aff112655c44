import { readFileSync } from "node:fs";
import { join } from "node:path";
import { realPath } from "../base/inputs.js";
import { hashAt, ownFiles, sha256Of } from "../base/own-files.js";
import { looksLikeUrl, withoutCredentials } from "../repository/clone.js";
import type { MineInput, MineOutput } from "./mine-task.js";
import type { MinedTable } from "./results.js";

/** Writes a repository's tables. `left` has a note for each that was not written. */
export type SaveTables = (mined: MineOutput["tables"]) => Promise<{ tables: MinedTable[]; left: string[] }>;

const DATED = /-\d{4}-\d\d-\d\d\.csv$/;

const looksMined = (path: string): boolean =>
  Boolean(hashAt(path)) && /^id,.*,defective\r?\n/.test(readFileSync(path, "utf8"));

const addressOf = (location: string): string =>
  looksLikeUrl(location) ? withoutCredentials(location).replace(/\/*(\.git)?\/*$/, "") : realPath(location);

/** Throws if the folder has a table of this name that belongs to another repository, or to the user. */
export function openMinedFolder(dir: string, { name, location, unit }: MineInput): SaveTables {
  const own = ownFiles(dir, `mine ${addressOf(location)}`);
  const ending = unit === "commit" ? /-commits\.csv$/ : DATED;
  // File systems may ignore letter case.
  const isTable = (file: string): boolean =>
    ending.test(file) && file.replace(ending, "").toLowerCase() === name.toLowerCase();
  // Version 0.1.0 kept no record. Its tables could be any repository's, so they stay, and the rest are added.
  const earlier = own.unrecorded((file) => isTable(file) && looksMined(join(dir, file)));
  own.check((file) => isTable(file) && !earlier.includes(file));

  return async (mined) => {
    const tables: MinedTable[] = [];
    const left: string[] = [];
    for (const { csv, ...table } of mined) {
      const file = `${name}-${unit === "commit" ? "commits" : table.date}.csv`;
      const path = join(dir, file);
      if (earlier.includes(file) && hashAt(path) !== sha256Of(csv)) {
        left.push(
          `${path} was left as it is: it differs from the table mined now, and faultcast has no record of writing it. Move it away to have the new one.`,
        );
      } else {
        await own.write([[file, csv]]);
        tables.push({ repository: name, path, ...table });
      }
    }
    return { tables, left };
  };
}
