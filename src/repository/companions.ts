// Files of any kind that change in the same commits.
import type { Cache } from "./cache.js";
import { YEAR } from "./commit.js";
import { orNull, readGit, type Git } from "./git.js";
import type { Graph } from "./history/graph.js";
import { compareTrees, pathOf, type FileChange } from "./history/list-changes.js";

export type Companion = {
  readonly path: string;
  /** The file that it goes with, which changed in `commits` commits. In `together` of those, both did. */
  readonly of: string;
  readonly commits: number;
  readonly together: number;
};

/** How often two files must have changed together: in this many commits, and in this share of the first one's. */
export type Closeness = { readonly together: number; readonly share: number };

type Reader = { readonly repository: Git; readonly cache: Cache };

type Touched = { readonly paths: readonly string[]; readonly renames: readonly [string, string][] };

/** A commit of more files is a release, a move or a reformatting, and says nothing of what belongs together. */
const MOST_FILES = 30;
const MOST_COMMITS = 5000;

const keyOf = (hash: string): string => `touched ${hash}`;

function touchedBy(files: readonly FileChange[]): Touched {
  const edited = files.filter(({ before, after }) => before?.blob !== after?.blob);
  return {
    paths: edited.length > MOST_FILES ? [] : edited.map(pathOf),
    renames: files.flatMap(({ before, after }): [string, string][] =>
      before && after && before.path !== after.path ? [[before.path, after.path]] : [],
    ),
  };
}

/** The files that each of the last two years' commits edited, newest first, under their names at the graph's tip. @internal */
export async function readFileSets({ repository, cache }: Reader, graph: Graph): Promise<string[][]> {
  const commits = graph
    .filter(({ time, parents }) => parents.length === 1 && time >= graph.at(-1)!.time - 2 * YEAR)
    .slice(-MOST_COMMITS)
    .reverse();
  const touched = new Map(commits.map(({ hash }) => [hash, cache.get<Touched>(keyOf(hash))]));
  const unknown = commits
    .filter(({ hash }) => !touched.get(hash))
    .map(({ hash, parents }) => ({ hash, parents: [graph[parents[0]!]!.hash] }));
  // A partial clone may lack even the trees.
  const compared = await compareTrees(repository, unknown, () => true).catch(orNull);
  compared?.listings.forEach(([files], i) => {
    touched.set(unknown[i]!.hash, touchedBy(files!));
    if (compared.complete) cache.set(keyOf(unknown[i]!.hash), touched.get(unknown[i]!.hash));
  });

  const laterNames = new Map<string, string>();
  const latest = (path: string): string => laterNames.get(path) ?? path;
  return [...touched.values()].map(({ paths, renames } = { paths: [], renames: [] }) => {
    const set = [...new Set(paths.map(latest))];
    for (const [from, to] of renames.map(([old, now]) => [old, latest(now)])) laterNames.set(from!, to!);
    return set;
  });
}

/** The files that are close to one of `paths` and not among them, closest first, each once. */
export function companionsIn(
  sets: readonly (readonly string[])[],
  paths: readonly string[],
  least: Closeness,
): Companion[] {
  const tallies = new Map(paths.map((path) => [path, new Map<string, number>()]));
  for (const set of sets) {
    for (const path of set) {
      const tally = tallies.get(path);
      if (tally) for (const other of set) tally.set(other, (tally.get(other) ?? 0) + 1);
    }
  }
  const close = [...tallies]
    .flatMap(([of, tally]) =>
      [...tally].map(([path, together]) => ({ path, of, commits: tally.get(of)!, together })),
    )
    .filter(
      ({ path, commits, together }) =>
        !tallies.has(path) && together >= least.together && together / commits >= least.share,
    )
    .sort((a, b) => b.together / b.commits - a.together / a.commits || b.together - a.together);
  const named = new Set<string>();
  return close.filter(({ path }) => !named.has(path) && named.add(path));
}

/** The companions of these files that still exist at the tip of the graph. @internal */
export async function findCompanions(
  reader: Reader,
  graph: Graph,
  paths: readonly string[],
  least: Closeness,
): Promise<Companion[]> {
  const companions = companionsIn(await readFileSets(reader, graph), paths, least);
  if (companions.length === 0) return [];
  const listing = ["ls-tree", "-r", "-z", "--name-only", "--full-tree", graph.at(-1)!.hash];
  const existing = new Set((await readGit(reader.repository, listing)).split("\0"));
  return companions.filter(({ path }) => existing.has(path));
}
