import { join } from "node:path";
import { InputError } from "../base/errors.js";
import { listNames } from "../base/text.js";
import { isSameFile } from "../base/write-file.js";
import type { Reading } from "./build-project.js";
import { metricKey } from "./column-names.js";
import { unreadable } from "./formats/read-table.js";
import { NotATableError } from "./formats/table.js";
import { listFolder, mayBeTable } from "./list-tables.js";

/** A damaged table is an error, but a .txt file that does not read was most likely never one. */
function isOtherFile(name: string, error: unknown): boolean {
  return error instanceof NotATableError || (error instanceof InputError && /\.txt$/i.test(name));
}

/** Reads the tables that lie directly in a folder, in order of name. The first one's notes name the other files. */
export async function readFolder(
  folder: string,
  readFile: (path: string) => Promise<Reading[]>,
  labelFile?: string,
): Promise<Reading[]> {
  const names = await listFolder(folder).catch((cause: unknown) => Promise.reject(unreadable(folder, cause)));
  const readings = new Map<string, Reading[]>();
  for (const name of names.filter(mayBeTable)) {
    if (labelFile !== undefined && isSameFile(join(folder, name), labelFile)) continue;
    try {
      readings.set(name, await readFile(join(folder, name)));
    } catch (error) {
      if (!isOtherFile(name, error)) throw error;
    }
  }

  // Numbers with no label and no metric in common with the labelled tables are something else, such as results.
  const labelled = [...readings.values()].flat().filter(({ project }) => project.labels !== null);
  const known = new Set(labelled.flatMap(({ project }) => project.metrics.map(metricKey)));
  for (const [name, parts] of readings) {
    const metrics = parts.flatMap(({ project }) => project.metrics);
    if (known.size > 0 && !metrics.some((metric) => known.has(metricKey(metric)))) readings.delete(name);
  }

  const skipped = listNames(names.filter((name) => !readings.has(name)));
  const [first, ...rest] = [...readings.values()].flat();
  if (first === undefined)
    throw new InputError(`The folder ${folder} holds no table of metrics${skipped && `, only ${skipped}`}.`);
  if (skipped === "") return [first, ...rest];
  const notes = [`${folder}: skipped what is no table of metrics: ${skipped}.`, ...first.project.notes];
  return [{ ...first, project: { ...first.project, notes } }, ...rest];
}
