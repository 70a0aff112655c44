import type { Cache } from "../cache.js";
import type { Git } from "../git.js";
import type { Graph } from "./graph.js";
import {
  compareTrees,
  compareWithoutRenames,
  pathOf,
  type FileChange,
  type Listing,
} from "./list-changes.js";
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
  const plain = await compareWithoutRenames(git, comparisons, isSourcePath);
  const sides = unknown.flatMap(({ listing }, i) => {
    const atBase = new Map(plain[3 * i + 2]!.listing[0]!.map(({ before }) => [before?.path, before?.blob]));
    const hasWork = ({ before }: FileChange): boolean =>
      before !== null && atBase.has(before.path) && atBase.get(before.path) !== before.blob;
    return listing.map((files, parent) => {
      const listed = new Set(files.map(pathOf));
      const isLost = (file: FileChange): boolean => hasWork(file) && !listed.has(pathOf(file));
      const {
        listing: [all],
        mayRename,
      } = plain[3 * i + parent]!;
      // Finding renames is slow, and at best it joins each deleted file with an added one.
      const mayCount =
        all!.some((file) => (file.after ? isLost(file) : hasWork(file))) ||
        Math.max(...(["before", "after"] as const).map((side) => all!.filter((file) => file[side]).length)) <=
          FEW_FILES;
      return {
        comparison: comparisons[3 * i + parent]!,
        all: all!,
        isLost,
        needsRenames: mayRename && mayCount,
      };
    });
  });
  const unsure = sides.filter(({ needsRenames }) => needsRenames);
  const { listings } = await compareTrees(
    git,
    unsure.map(({ comparison }) => comparison),
    isSourcePath,
  );
  unsure.forEach((side, i) => (side.all = listings[i]![0]!));
  const completed = sides.map(({ all, isLost }) =>
    all.some(isLost) || all.length <= FEW_FILES ? all : null,
  );
  unknown.forEach(({ place }, i) => cache.set(keyOf(place), completed.slice(2 * i, 2 * i + 2)));
  for (const { place, listing } of mixed)
    cache
      .get<(Listing[number] | null)[]>(keyOf(place))!
      .forEach((all, parent) => (listing[parent] = all ?? listing[parent]!));
}
