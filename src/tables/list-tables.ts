import { readdir } from "node:fs/promises";
import { join } from "node:path";

export const TABLE_EXTENSION = /\.(?:csv|tsv|tab|txt|arff|xlsx|json|jsonl|ndjson)$/i;

/** Hidden files, and the lock files that Excel leaves. */
const HIDDEN = /^(?:\.|~\$)/;
const NEVER_A_TABLE = /^(?:readme|licen[cs]e|notice|manifest)\.[^.]+$/i;

/** The names in a folder, in order. Those of folders end in a slash. */
export async function listFolder(folder: string): Promise<string[]> {
  return (await readdir(folder, { withFileTypes: true }))
    .filter(({ name }) => !HIDDEN.test(name))
    .map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name))
    .sort();
}

export function mayBeTable(name: string): boolean {
  return TABLE_EXTENSION.test(name) && !NEVER_A_TABLE.test(name);
}

/** The files that reading these paths would open. A path that is no folder stands for itself. */
export async function listTables(paths: readonly string[]): Promise<string[]> {
  const listed = paths.map(async (path) => {
    const names = await listFolder(path).catch(() => null);
    return names?.filter(mayBeTable).map((name) => join(path, name)) ?? [path];
  });
  return (await Promise.all(listed)).flat();
}
