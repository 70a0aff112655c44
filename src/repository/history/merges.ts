import type { Cache } from "../cache.js";
import type { Git } from "../git.js";
import type { Graph } from "./graph.js";
import { compareTrees, pathOf, type Listing } from "./list-changes.js";
import { isSourcePath } from "../code/languages.js";

/** So few are cheap to compare, and show if a function came from or went to a file that only one branch changed. */
const FEW_FILES = 10;

/** The latest commit that two commits both descend from, if there is one. */
function mergeBase(graph: Graph, first: number, second: number): number | undefined {
  const reachedFrom = new Map([
    [first, 1],
    [second, 2],
  ]);
  for (let place = Math.max(first, second); place >= 0; place--) {
    const sides = reachedFrom.get(place);
    if (sides === 3) return place;
    if (sides === undefined) continue;
    for (const parent of graph[place]!.parents)
      reachedFrom.set(parent, sides | (reachedFrom.get(parent) ?? 0));
  }
  return undefined;
}

/**
 * A merge's listing holds the files that differ from both parents, which is too little in one case. If one branch moves
 * a function out of a file while the other fixes it, the merge takes the first branch's file as it is, and carries the
 * fix to another file. The second branch is then compared with the merge in full.
 */
export async function completeMerges(
  git: Git,
  cache: Cache,
  graph: Graph,
  merges: readonly { readonly place: number; readonly listing: Listing }[],
): Promise<void> {
  const keyOf = (place: number): string => `merge ${graph[place]!.hash}`;
  const mixed = merges.filter(
    ({ listing }) => listing.length === 2 && listing[0]!.length + listing[1]!.length > 0,
  );
  const unknown = mixed.filter(({ place }) => !cache.get(keyOf(place)));
  const comparisons = unknown.flatMap(({ place }) => {
    const { hash, parents } = graph[place]!;
    const base = mergeBase(graph, parents[0]!, parents[1]!) ?? place;
    return [...parents, base].map((other) => ({ hash, parents: [graph[other]!.hash] }));
  });
  const { listings } = await compareTrees(git, comparisons, isSourcePath);
  unknown.forEach(({ place, listing }, i) => {
    const atBase = new Map(listings[3 * i + 2]![0]!.map(({ before }) => [before?.path, before?.blob]));
    const completed = listing.map((files, parent) => {
      const [all, listed] = [listings[3 * i + parent]![0]!, new Set(files.map(pathOf))];
      const losesWork = all.some((file) => {
        const { path, blob } = file.before ?? {};
        return (
          path !== undefined && !listed.has(pathOf(file)) && atBase.has(path) && atBase.get(path) !== blob
        );
      });
      return losesWork || all.length <= FEW_FILES ? all : null;
    });
    cache.set(keyOf(place), completed);
  });
  for (const { place, listing } of mixed)
    cache
      .get<(Listing[number] | null)[]>(keyOf(place))!
      .forEach((all, parent) => (listing[parent] = all ?? listing[parent]!));
}
