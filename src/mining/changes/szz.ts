import { groupBy } from "../../base/group.js";
import type { Change } from "../../repository/commit.js";
import type { Graph } from "../../repository/history/graph.js";
import { standing, type Work } from "./trace-changes.js";

/** A commit, and the commits that wrote the lines which it removes or edits. */
export type Rewriter = { readonly work: Work; readonly writers: readonly Work[] };

/** Git shortens a hash to no fewer digits, and a message's culprit has at least as many. */
const SHORTEST_HASH = 7;

/** R-SZZ (Davies et al., 2014): of the commits that wrote the lines which a fix rewrites, the latest is to blame. */
export function latestWriter(writers: readonly Work[]): Work | undefined {
  return writers.toSorted((a, b) => a.time - b.time || a.place - b.place).at(-1);
}

/** Finds the commit that a full or short hash names. A merge is no answer, as it does not say which of its commits. */
function resolver(graph: Graph): (hash: string) => string[] {
  const shortOf = (hash: string): string => hash.slice(0, SHORTEST_HASH);
  const hashes = graph.filter(({ parents }) => parents.length < 2).map(({ hash }) => hash);
  const groups = new Map(groupBy(hashes, shortOf).map((group) => [shortOf(group[0]!), group]));
  return (hash) => {
    const found = groups.get(shortOf(hash))?.filter((full) => full.startsWith(hash)) ?? [];
    return found.length === 1 ? found : [];
  };
}

/**
 * For the hash of each commit that is to blame, the fixes that blame it. A small pull request is one fix, and never
 * blames its own commits. A message that names a commit of this history is believed.
 */
export function findCulprits(graph: Graph, commits: readonly Rewriter[]): Map<string, Set<Change>> {
  const resolve = resolver(graph);
  const originals = new Map(commits.map(({ work }) => [work.change.hash, work.original.hash]));
  const blamed = new Map<string, Set<Change>>();
  for (const parts of groupBy(commits, ({ work }) => standing(work))) {
    const fix = standing(parts[0]!.work);
    const own = new Set(parts.map(({ work }) => work.change.hash));
    const named = [fix, ...parts.map(({ work }) => work.change)]
      .flatMap(({ culprits }) => culprits.flatMap(resolve))
      .filter((hash) => !own.has(hash));
    const writers = parts.flatMap((part) => (fix.isFix && !part.work.sweeping ? part.writers : []));
    const latest = latestWriter(writers.filter(({ change }) => !own.has(change.hash)));
    for (const hash of named.length > 0 || !latest ? named : [latest.change.hash]) {
      const culprit = originals.get(hash) ?? hash;
      blamed.set(culprit, (blamed.get(culprit) ?? new Set<Change>()).add(fix));
    }
  }
  return blamed;
}
