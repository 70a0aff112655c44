import { posix } from "node:path";

/** The repository's files, by each way in which they end: "a/b.js" is under "b.js" and under "a/b.js". */
export type PathIndex = {
  readonly paths: ReadonlySet<string>;
  readonly byEnding: ReadonlyMap<string, string[]>;
};

/** Shortest first. */
export function* endingsOf(path: string): Generator<string> {
  for (let start = path.length - 1; start >= 0; start--)
    if (start === 0 || path[start - 1] === "/") yield path.slice(start);
}

/** The folders above a path, nearest first, each ending in a slash. The last is the top, which is empty. */
export const foldersAbove = (path: string): string[] =>
  Array.from(endingsOf(path), (ending) => path.slice(0, -ending.length));

export function indexPaths(paths: readonly string[]): PathIndex {
  const byEnding = new Map<string, string[]>();
  for (const path of paths) {
    for (const ending of endingsOf(path)) {
      if (!byEnding.get(ending)?.push(path)) byEnding.set(ending, [path]);
    }
  }
  return { paths: new Set(paths), byEnding };
}

/** The endings that a name shares with any file, shortest first. */
export function sharedEndings({ byEnding }: PathIndex, name: string): string[] {
  const shared: string[] = [];
  for (const ending of endingsOf(name)) {
    if (!byEnding.has(ending)) break;
    shared.push(ending);
  }
  return shared;
}

export const isAbsolute = (name: string): boolean => /^(?:\/|[a-z]:\/)/i.test(name);

/** Without "file://", doubled slashes and "./". */
export const plainName = (name: string): string => posix.normalize(name.replace(/^file:\/\//, ""));
