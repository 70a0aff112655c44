// Tools write one file name for every project, as in shop/class.csv and till/class.csv. Their folders tell them apart.
import { dirname, resolve, sep } from "node:path";
import { groupBy } from "../base/group.js";
import type { Project } from "./project.js";

type Placed = Pick<Project, "name" | "path">;

/** A table's name without the folders that `nameByFolders` put before it. */
export const ownName = ({ name, path }: Placed): string => (path === null ? name : name.split("/").at(-1)!);

/**
 * For each table that shares its name, the fewest folders that tell it from its namesakes, the outermost first.
 * `select` gives the folders that count, from those of a path.
 */
export function tellingFolders<T extends Placed>(
  tables: readonly T[],
  select: (folders: string[]) => string[] = (folders) => folders,
): Map<T, string[]> {
  const telling = new Map<T, string[]>();
  const files = tables.filter(({ path }) => path !== null);
  for (const namesakes of groupBy(files, ownName)) {
    const paths = namesakes.map(({ path }) => select(dirname(resolve(path!)).split(sep).filter(Boolean)));
    const distinct = [...new Map(paths.map((folders) => [folders.join("/"), folders])).values()];
    if (distinct.length < 2) continue;
    const endings = new Map<string, number>();
    const endingsOf = (folders: readonly string[]): string[] =>
      folders.map((_, depth) => folders.slice(-depth - 1).join("/"));
    for (const ending of distinct.flatMap(endingsOf)) endings.set(ending, (endings.get(ending) ?? 0) + 1);
    paths.forEach((folders, i) => {
      const shortest = endingsOf(folders).find((ending) => endings.get(ending) === 1);
      telling.set(namesakes[i]!, shortest?.split("/") ?? folders);
    });
  }
  return telling;
}

/** Puts folders before the names that several tables share. The others come back as they are. */
export function nameByFolders<T extends Placed>(tables: readonly T[]): T[] {
  const telling = tellingFolders(tables);
  return tables.map((table) => {
    const folders = telling.get(table);
    return folders ? { ...table, name: [...folders, ownName(table)].join("/") } : table;
  });
}
