import type { Change } from "../commit.js";
import { linesOf, streamGit, type Git } from "../git.js";
import { ownDate } from "./dates.js";
import type { FixRule } from "./fixes.js";
import type { Graph } from "./graph.js";
import { cherryPickedFrom, culpritsOf, readMessage, type Message } from "./messages.js";

/** What a commit says of itself. */
export type Described = Pick<Message, "wrapper" | "branch"> & {
  readonly change: Change;
  /** The commit that it was cherry-picked from, if it says so. */
  readonly original: string | null;
  /** Its author's date as written, which a cherry-pick keeps. */
  readonly authored: number;
  readonly namesBug: boolean;
};

export type FixRules = {
  readonly isFix: FixRule;
  /** Whether a message names a known bug. That makes a fix of it, and of the pull request that holds it. */
  readonly namesBug?: FixRule;
};

/** A message cannot hold NUL, so nothing in one can pass for a field. Git's own heading fills the first. */
const FORMAT = "%x00%at %aN%x00%s%x00%b%x00";
const FIELDS = 4;

const MAX_SUBJECT_LENGTH = 200;

/** A slice would keep the whole of git's output in memory. */
const copy = (text: string): string => Buffer.from(text).toString();

function describe(
  { hash, time }: Graph[number],
  [, signature, subject, body]: string[],
  rules: FixRules,
): Described {
  const message = readMessage(subject!, body!);
  const { title, written, wrapper, branch } = message;
  const authored = Number.parseInt(signature!);
  const namesBug = rules.namesBug?.(subject!, body!) ?? false;
  const change = {
    hash,
    time: ownDate(authored, time),
    author: copy(signature!.slice(signature!.indexOf(" ") + 1)),
    subject: copy(title.slice(0, MAX_SUBJECT_LENGTH)),
    written: copy(written.slice(0, MAX_SUBJECT_LENGTH)),
    isFix: namesBug || rules.isFix(subject!, body!, message),
    culprits: culpritsOf(subject!, body!),
  };
  return {
    change,
    wrapper,
    branch: branch && copy(branch),
    original: cherryPickedFrom(body!),
    authored,
    namesBug,
  };
}

async function describeCommits(
  git: Git,
  graph: Graph,
  places: readonly number[],
  rules: FixRules,
): Promise<Map<number, Described>> {
  const described = new Map<number, Described>();
  if (places.length === 0) return described;
  const args = ["rev-list", "--no-walk=unsorted", "--stdin", "--encoding=UTF-8", `--format=${FORMAT}`];
  const input = linesOf(places.map((place) => graph[place]!.hash));
  const decoder = new TextDecoder();
  let fields = [""];
  for await (const chunk of streamGit(git, args, { input })) {
    const [rest, ...more] = decoder.decode(chunk, { stream: true }).split("\0");
    fields = [...fields.slice(0, -1), fields.at(-1)! + rest!, ...more];
    while (fields.length > FIELDS) {
      const place = places[described.size]!;
      described.set(place, describe(graph[place]!, fields.splice(0, FIELDS), rules));
    }
  }
  return described;
}

const known = new WeakMap<Graph, { readonly rules: FixRules; readonly described: Map<number, Described> }>();

/** The messages and authors of the commits at these places. Each is judged only once for a graph. */
export async function readCommits(
  git: Git,
  graph: Graph,
  places: readonly number[],
  rules: FixRules,
): Promise<Map<number, Described>> {
  if (known.get(graph)?.rules !== rules) known.set(graph, { rules, described: new Map() });
  const { described } = known.get(graph)!;
  const unread = places.filter((place) => !described.has(place));
  for (const [place, each] of await describeCommits(git, graph, unread, rules)) described.set(place, each);
  return new Map(places.map((place) => [place, described.get(place)!]));
}
