import { join } from "node:path";
import { InputError } from "../base/errors.js";
import { listNames } from "../base/text.js";
import { mergeEqualRows } from "../math/equal-rows.js";
import { sum } from "../math/vector.js";
import type { StudyProject } from "../studies/study-project.js";
import { unreadable } from "../tables/formats/read-table.js";
import { listFolder, TABLE_EXTENSION } from "../tables/list-tables.js";
import type { Project } from "../tables/project.js";
import type { Paper } from "./paper.js";

/** Adds up a table's values and labels in a way that its format and the order of its rows and columns leave alone. */
export function checksumOf({ x, labels }: Project): number {
  let total = 0;
  for (let at = 0; at < x.data.length; at++)
    total += Math.log1p(Math.abs(x.data[at]!)) * (labels![Math.floor(at / x.columns)] ? 2 : 1);
  return total;
}

/** The names of the projects that differ from the published data, whose checksums have two decimals. */
export function otherData(projects: readonly StudyProject[], checksums: readonly number[]): string[] {
  return projects
    .filter(({ data }, i) => Math.abs(checksumOf(data) - checksums[i]!) > 0.01)
    .map(({ name }) => name);
}

export function repeatedRows(projects: readonly StudyProject[]): number {
  return sum(projects.map(({ data: { x } }) => x.rows - mergeEqualRows(x).distinct.rows));
}

/** The path of each project. Where a folder holds one in several formats, CSV wins: the papers' files are CSV. */
export async function findFiles(folder: string, { projects, family }: Paper<unknown>): Promise<string[]> {
  const names = await listFolder(folder).catch((cause: unknown) => Promise.reject(unreadable(folder, cause)));
  const found = projects.map((project) => {
    const own = names.filter(
      (name) =>
        TABLE_EXTENSION.test(name) &&
        name.replace(TABLE_EXTENSION, "").toLowerCase() === project.toLowerCase(),
    );
    return own.find((name) => /\.csv$/i.test(name)) ?? own[0];
  });
  const missing = projects.filter((_, i) => found[i] === undefined).map((project) => project.toLowerCase());
  if (missing.length === 0) return found.map((name) => join(folder, name!));
  throw new InputError(
    `${folder} has no table named ${listNames(missing, 15, "or")}. Leave out --data to download the ${family} files.`,
  );
}
