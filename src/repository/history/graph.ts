import type { Revision } from "../commit.js";
import { readGit, type Git } from "../git.js";
import { latestDates, settleDate } from "./dates.js";

export type Commit = Revision & {
  /** Their places in the graph. */
  readonly parents: readonly number[];
  /** How many commits a merge was the first to bring in. They lie just before it. */
  readonly brought: number;
};

/** Every commit that a tip reaches, parents first and the tip last. Wrong dates are mended, so none goes back. */
export type Graph = readonly Commit[];

/** A commit as git lists it. It is known by its hash before its own line comes. */
type Listed = { readonly hash: string; time: number; parents: Listed[]; claimed: boolean; place: number };

/** A run of first parents, oldest first, that is being placed. */
type Line = { readonly commits: Listed[]; readonly latest: number[]; next: number; start: number };

const isUnclaimed = ({ claimed }: Listed): boolean => !claimed;
const placeOf = ({ place }: Listed): number => place;

/** Claims the first parents from `last` down to one that is claimed already. */
function openLine(graph: Graph, last: Listed, latest: number): Line {
  const commits: Listed[] = [];
  let commit: Listed | undefined = last;
  for (; commit && !commit.claimed; commit = commit.parents[0]) {
    commit.claimed = true;
    commits.push(commit);
  }
  const times = commits.reverse().map(({ time }) => time);
  const earliest = commit ? graph[commit.place]!.time : -Infinity;
  return { commits, latest: latestDates(times, earliest, latest), next: 0, start: graph.length };
}

function placeNext(graph: Commit[], line: Line): void {
  const commit = line.commits[line.next]!;
  const parents = commit.parents.map(placeOf);
  let earliest = -Infinity;
  for (let i = 0; i < parents.length; i++) earliest = Math.max(earliest, graph[parents[i]!]!.time);
  const time = settleDate(commit.time, earliest, line.latest[line.next++]!);
  commit.place = graph.length;
  line.start = graph.push({ hash: commit.hash, time, parents, brought: graph.length - line.start });
}

/** Places each merge's first parent, then what the merge brings in, then the merge. */
function arrange(tip: Listed): Graph {
  const graph: Commit[] = [];
  // Pulls can nest thousands deep, which rules out recursion.
  const lines = [openLine(graph, tip, Infinity)];
  while (lines.length > 0) {
    const line = lines[lines.length - 1]!;
    const side = line.commits[line.next]?.parents.find(isUnclaimed);
    if (line.next === line.commits.length) lines.pop();
    else if (side) lines.push(openLine(graph, side, line.latest[line.next]!));
    else placeNext(graph, line);
  }
  return graph;
}

/** Git's own limit by date would stop at the first commit whose date is wrong, so the whole graph is read. */
async function listGraph(git: Git, tip: string): Promise<Graph> {
  const known = new Map<string, Listed>();
  const named = (hash: string): Listed => {
    let commit = known.get(hash);
    if (!commit) known.set(hash, (commit = { hash, time: 0, parents: [], claimed: false, place: -1 }));
    return commit;
  };
  const listing = await readGit(git, ["rev-list", "--timestamp", "--parents", tip, "--"]);
  for (const line of listing.trimEnd().split("\n")) {
    const words = line.split(" ");
    const commit = named(words[1]!);
    commit.time = Number(words[0]);
    for (let i = 2; i < words.length; i++) commit.parents.push(named(words[i]!));
  }
  return arrange(named(tip));
}

const latestGraphs = new WeakMap<Git, { readonly hash: string; readonly graph: Promise<Graph> }>();

/** The graph of the commit with this hash. Several parts of a review ask for the same one, so the latest is kept. */
export function readGraph(git: Git, hash: string): Promise<Graph> {
  if (latestGraphs.get(git)?.hash !== hash) latestGraphs.set(git, { hash, graph: listGraph(git, hash) });
  return latestGraphs.get(git)!.graph;
}

/** The places of a commit and its ancestors, as far down as `lowest`. */
export function ancestorsOf(graph: Graph, place: number, lowest: number = 0): Set<number> {
  const found = new Set([place]);
  for (const each of found) {
    for (const parent of graph[each]!.parents) if (parent >= lowest) found.add(parent);
  }
  return found;
}

export const isAncestor = (graph: Graph, ancestor: number, place: number): boolean =>
  ancestorsOf(graph, place, ancestor).has(ancestor);

/** The places of the commits that a merge brought in. */
export const broughtBy = (graph: Graph, place: number): number[] =>
  Array.from({ length: graph[place]!.brought }, (_, i) => place - graph[place]!.brought + i);
