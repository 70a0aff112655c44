import type { Change } from "../../repository/commit.js";
import { broughtBy, type Graph } from "../../repository/history/graph.js";
import { listChanges, pathOf } from "../../repository/history/list-changes.js";
import type { HistoryReader } from "../../repository/history/read-history.js";
import { describeRequest, findRequests } from "../../repository/history/requests.js";
import { isLarge, type Step } from "../../repository/history/steps.js";

/** A small pull request, by the place of its merge. */
export type Request = { readonly place: number; readonly change: Change };

export type Listed = {
  /** One for each commit, also for those of a pull request. */
  readonly steps: readonly Step[];
  /** For a commit's place, the small pull request that it belongs to. */
  readonly requests: ReadonlyMap<number, Request>;
  /** The places of the merges that took in a branch, and did not just catch up with the main one. */
  readonly merges: readonly number[];
};

const MAIN_BRANCH = /^(main|master|trunk)$/;

async function listSteps(
  { repository, cache }: HistoryReader,
  graph: Graph,
  places: readonly number[],
  mostParents: number,
): Promise<Step[]> {
  const comparisons = places.map((place) => ({
    hash: graph[place]!.hash,
    parents: graph[place]!.parents.slice(0, mostParents).map((parent) => graph[parent]!.hash),
  }));
  const listings = await listChanges(repository, comparisons, cache);
  return places.map((place, i) => ({ place, described: null, listing: listings[i]! }));
}

/** What each of these merges brought to its first parent, as a whole. */
export const listBranches = (
  reader: HistoryReader,
  graph: Graph,
  merges: readonly number[],
): Promise<Step[]> => listSteps(reader, graph, merges, 1);

/** Lists the commits at these places one by one, where a scan takes a small pull request as a whole. */
export async function listCommits(
  reader: HistoryReader,
  graph: Graph,
  places: readonly number[],
): Promise<Listed> {
  const [found, listed] = await Promise.all([
    findRequests(reader, graph, places),
    listSteps(reader, graph, places, Infinity),
  ]);
  const describe = (place: number): NonNullable<Step["described"]> => found.described.get(place)!;
  const steps = listed.map((step) =>
    step.listing.length > 1 ? step : { ...step, described: describe(step.place) },
  );
  const filesAt = new Map(
    steps.map(({ place, described, listing }) => [place, described ? listing[0]! : []]),
  );
  const requests = new Map<number, Request>();
  for (const place of found.requests) {
    const brought = broughtBy(graph, place);
    const files = brought.flatMap((inner) => filesAt.get(inner) ?? []);
    if (isLarge([[...new Map(files.map((file) => [pathOf(file), file])).values()]])) continue;
    const request = { place, change: describeRequest(describe(place), brought.map(describe)).change };
    for (const inner of brought) requests.set(inner, request);
  }
  const takesBranch = (place: number): boolean =>
    graph[place]!.brought > 0 &&
    (describe(place).wrapper === "request" || !MAIN_BRANCH.test(describe(place).branch ?? ""));
  return { steps, requests, merges: places.filter(takesBranch) };
}
