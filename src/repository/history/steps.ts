import type { Cache } from "../cache.js";
import { exclusionsByPath } from "../code/exclusions.js";
import type { Git } from "../git.js";
import { broughtBy, type Graph } from "./graph.js";
import { listChanges, pathOf, type Listing } from "./list-changes.js";
import { completeMerges } from "./merges.js";
import type { Described, FixRules } from "./read-commits.js";
import { describeRequest, findRequests } from "./requests.js";

/** A commit, a small pull request as a whole, or a merge that only joins lines of work. */
export type Step = {
  readonly place: number;
  /** Null for a merge that only joins. */
  readonly described: Described | null;
  readonly listing: Listing;
};

/** Work that changes more source files than this is a reformatting, a move or a release. */
export const MOST_FILES = 10;

/**
 * Turns commits into steps, parents first. `earlier` are commits that the reader has seen already, so a pull request
 * that holds one cannot be taken as a whole.
 */
export async function readSteps(
  reader: FixRules & { readonly repository: Git; readonly cache: Cache },
  graph: Graph,
  places: readonly number[],
  earlier: ReadonlySet<number> = new Set(),
): Promise<Step[]> {
  const { repository, cache } = reader;
  const { described, requests } = await findRequests(reader, graph, places);
  for (const place of requests)
    if (broughtBy(graph, place).some((inner) => earlier.has(inner))) requests.delete(place);

  const steps = new Map<number, Step>();
  // The size of a pull request shows only once it is listed. A large one is opened in the next round.
  for (;;) {
    const inside = new Set([...requests].flatMap((place) => broughtBy(graph, place)));
    const wanted = places.filter((place) => !inside.has(place) && !steps.has(place));
    if (wanted.length === 0) break;
    const comparisons = wanted.map((place) => {
      const parents = graph[place]!.parents.slice(0, requests.has(place) ? 1 : undefined);
      return { hash: graph[place]!.hash, parents: parents.map((parent) => graph[parent]!.hash) };
    });
    for (const [i, listing] of (await listChanges(repository, comparisons, cache)).entries()) {
      const place = wanted[i]!;
      const own = described.get(place)!;
      if (!requests.has(place))
        steps.set(place, { place, listing, described: listing.length > 1 ? null : own });
      else if (isLarge(listing)) requests.delete(place);
      else {
        const commits = broughtBy(graph, place).map((inner) => described.get(inner)!);
        steps.set(place, { place, listing, described: describeRequest(own, commits) });
      }
    }
  }
  await completeMerges(repository, cache, graph, [...steps.values()]);
  return places.flatMap((place) => steps.get(place) ?? []);
}

export function isLarge([files]: Listing): boolean {
  if (files!.length <= MOST_FILES) return false;
  return files!.filter((file) => exclusionsByPath(pathOf(file)).length === 0).length > MOST_FILES;
}
