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

type Listed = Revision & { readonly parents: readonly string[]; claimed: boolean; place: number };

/** A run of first parents, oldest first, that is being placed. */
type Line = { readonly commits: Listed[]; readonly latest: number[]; next: number; start: number };

/** Places each merge's first parent, then what the merge brings in, then the merge. */
function arrange(listed: ReadonlyMap<string, Listed>, tip: string): Graph {
  const graph: Commit[] = [];
  const openLine = (hash: string, latest: number): Line => {
    const commits: Listed[] = [];
    let commit = listed.get(hash);
    for (; commit && !commit.claimed; commit = listed.get(commit.parents[0] ?? "")) {
      commit.claimed = true;
      commits.push(commit);
    }
    const times = commits.reverse().map(({ time }) => time);
    const earliest = commit ? graph[commit.place]!.time : -Infinity;
    return { commits, latest: latestDates(times, earliest, latest), next: 0, start: graph.length };
  };
  // Pulls can nest thousands deep, which rules out recursion.
  const lines = [openLine(tip, Infinity)];
  for (let line = lines.at(-1); line; line = lines.at(-1)) {
    const [commit, latest] = [line.commits[line.next], line.latest[line.next]!];
    const side = commit?.parents.find((parent) => !listed.get(parent)!.claimed);
    if (!commit) lines.pop();
    else if (side) lines.push(openLine(side, latest));
    else {
      const parents = commit.parents.map((parent) => listed.get(parent)!.place);
      const time = settleDate(commit.time, Math.max(...parents.map((place) => graph[place]!.time)), latest);
      commit.place = graph.length;
      line.start = graph.push({ hash: commit.hash, time, parents, brought: graph.length - line.start });
      line.next++;
    }
  }
  return graph;
}

/** Git's own limit by date would stop at the first commit whose date is wrong, so the whole graph is read. */
async function listGraph(git: Git, tip: string): Promise<Graph> {
  const listed = new Map<string, Listed>();
  for (const line of (await readGit(git, ["rev-list", "--timestamp", "--parents", tip, "--"])).split("\n")) {
    const [time, hash, ...parents] = line.split(" ");
    if (hash) listed.set(hash, { hash, time: Number(time), parents, claimed: false, place: -1 });
  }
  return arrange(listed, tip);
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
