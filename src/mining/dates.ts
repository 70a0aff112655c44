import { InputError } from "../base/errors.js";
import { count } from "../base/text.js";
import { DAY, dateOf } from "../repository/commit.js";
import { ancestorsOf, broughtBy, type Graph } from "../repository/history/graph.js";
import type { HistoryReader } from "../repository/history/read-history.js";
import { findRequests } from "../repository/history/requests.js";
import { requireRevision, type Repository } from "../repository/open-repository.js";

export const DEFAULT_DAYS = 365;
export const MAX_DAYS = 36_500;

/** When to measure: at `rev`, or else `days` before the tip, and then every `days` further back. */
export type Dates = { readonly rev?: string; readonly days: number; readonly snapshots: number };

export async function requireAncestor(repository: Repository, graph: Graph, rev: string): Promise<number> {
  const { hash } = await requireRevision(repository, rev);
  const place = graph.findIndex((commit) => commit.hash === hash);
  if (place >= 0 && place < graph.length - 1) return place;
  throw new InputError(
    `No commit up to HEAD follows ${rev} in ${repository.name}, so there are no later fixes. ` +
      "--rev names the earlier commit to measure; leave it out to go back from HEAD.",
  );
}

/** The commit that held the most work at a time, on whichever branch. An open pull request is not yet part of it. */
async function stateAt(
  reader: HistoryReader,
  graph: Graph,
  places: readonly number[],
  time: number,
): Promise<number | undefined> {
  const isMade = (place: number): boolean => graph[place]!.time <= time;
  const open = places.filter((place) => !isMade(place) && isMade(place - graph[place]!.brought));
  const { requests } = await findRequests(reader, graph, open);
  const candidates = new Set(places.filter(isMade));
  for (const request of requests) for (const inner of broughtBy(graph, request)) candidates.delete(inner);
  for (const parent of [...candidates].flatMap((place) => graph[place]!.parents)) candidates.delete(parent);
  const sizes = [...candidates].map((place) => ancestorsOf(graph, place).size);
  return [...candidates][sizes.indexOf(Math.max(...sizes))];
}

/** The places of the commits to measure, newest first and on different dates. */
export async function chooseRevisions(
  reader: HistoryReader,
  graph: Graph,
  { rev, days, snapshots }: Dates,
): Promise<number[]> {
  const { repository } = reader;
  const given = rev === undefined ? [] : [await requireAncestor(repository, graph, rev)];
  const start = given[0] ?? graph.length - 1;
  const places = [...ancestorsOf(graph, start)].sort((a, b) => a - b);
  const byDate = new Map(given.map((place) => [dateOf(graph[place]!.time), place]));
  for (let back = 1; back <= snapshots - given.length; back++) {
    const place = await stateAt(reader, graph, places, graph[start]!.time - back * days * DAY);
    if (place === undefined) break;
    if (!byDate.has(dateOf(graph[place]!.time))) byDate.set(dateOf(graph[place]!.time), place);
  }
  if (byDate.size > 0) return [...byDate.values()];
  throw tooYoung(repository, graph, days);
}

export function tooYoung(repository: Repository, graph: Graph, days: number): InputError {
  const age = Math.floor((graph.at(-1)!.time - graph[0]!.time) / DAY);
  return new InputError(
    `${repository.name} has ${count(age, "day")} of history, too few to go back ${days}. ` +
      (repository.shallow ? 'It is a shallow clone: try "git fetch --unshallow".' : "Give a smaller --days."),
  );
}
