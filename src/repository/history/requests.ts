import { DAY } from "../commit.js";
import type { Git } from "../git.js";
import { announcesOtherWork } from "./fixes.js";
import { broughtBy, isAncestor, type Graph } from "./graph.js";
import { readCommits, type Described, type FixRules } from "./read-commits.js";

/** A pull request with more commits than this is a line of work. */
const MOST_COMMITS = 15;

/** So is one of several commits that took longer than this, unless its title says what kind of work it is. */
const LONG = { time: 30 * DAY, commits: 4 };

const LASTING_BRANCH =
  /^((dev(el(op(ment)?)?)?|next|trunk|staging|stable|beta|canary|prod(uction)?|maint(enance)?)([/_-]v?\d[\w.]*)?|releases?([/_-].*)?|v?\d+\.[\dx][\w.-]*)$/i;

/** Titles that speak of the merging, and not of what was merged. */
const CARRIES_WORK =
  /^\W*(chore\S* )?((prepare |new )?releases?( \S+){0,2}$|v?\d+\.\d|(version|main|master|dev(elop)?|staging|deploy|updates?)( v?\d\S*)?$|(back-?|auto-? ?)?merg(e|ing)\b.*(branch|\b(main|master|dev(elop)?|release|upstream|v?\d+\.\w+)\b)|(sync|pull|update|catch up)\b.*\b(main|master|dev(elop)?|upstream|fork|branch)\b|.*\bconflicts?$)/i;

const isSmallMerge = ({ parents, brought }: Graph[number]): boolean =>
  parents.length === 2 && brought > 0 && brought <= MOST_COMMITS;

/**
 * Whether a merge is a small pull request: one piece of work under a title, and all that sets the merge apart from
 * its first parent. `described` holds the merge and what it brought.
 */
function isRequest(graph: Graph, place: number, described: ReadonlyMap<number, Described>): boolean {
  const { wrapper, branch, change } = described.get(place)!;
  if (wrapper === "merge" || LASTING_BRANCH.test(branch ?? "")) return false;
  if (!change.isFix && CARRIES_WORK.test(change.subject)) return false;
  const brought = broughtBy(graph, place);
  if (brought.some((inner) => described.get(inner)!.wrapper === "request")) return false;
  const isLong =
    brought.length >= LONG.commits && graph[place - 1]!.time - graph[brought[0]!]!.time > LONG.time;
  if (isLong && !change.isFix && !announcesOtherWork(change.subject)) return false;
  // A first commit among them means that another repository was merged in.
  if (brought.some((inner) => graph[inner]!.parents.length === 0)) return false;
  const bases = brought.flatMap((inner) => graph[inner]!.parents).filter((parent) => parent < brought[0]!);
  return bases.every((base) => isAncestor(graph, base, graph[place]!.parents[0]!));
}

/** Reads the commits at these places, and finds the small pull requests among them. */
export async function findRequests(
  reader: FixRules & { readonly repository: Git },
  graph: Graph,
  places: readonly number[],
): Promise<{ described: Map<number, Described>; requests: Set<number> }> {
  const merges = places.filter((place) => isSmallMerge(graph[place]!));
  const wanted = new Set([...places, ...merges.flatMap((place) => broughtBy(graph, place))]);
  const described = await readCommits(reader.repository, graph, [...wanted], reader);
  return { described, requests: new Set(merges.filter((place) => isRequest(graph, place, described))) };
}

/**
 * A pull request is judged by its title, and not by the slips that were mended on the way. Its commits speak for it
 * only if one has the same title, or if the title names no kind of work and they are fixes from the first on.
 */
export function describeRequest(merge: Described, commits: readonly Described[]): Described {
  const { subject } = merge.change;
  const fixes = commits.filter((commit) => commit.change.isFix);
  const startsAsFix =
    fixes[0] === commits[0] && 2 * fixes.length >= commits.length && !announcesOtherWork(subject);
  const telling = [
    merge,
    ...commits.filter((commit) => startsAsFix || commit.namesBug || commit.change.subject === subject),
  ];
  const titled = (startsAsFix && !merge.change.isFix ? commits[0]! : merge).change;
  const change = {
    ...merge.change,
    author: commits[0]!.change.author,
    subject: titled.subject,
    written: titled.written,
    isFix: telling.some((commit) => commit.change.isFix),
    culprits: [...new Set(telling.flatMap((commit) => commit.change.culprits))],
  };
  return { ...(commits.length === 1 ? commits[0]! : merge), change };
}
