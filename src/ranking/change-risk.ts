import { InputError } from "../base/errors.js";
import {
  changedFiles,
  featuresOf,
  isSmallFix,
  LOOK_BACK,
  type Features,
} from "../mining/changes/change-features.js";
import { SHALLOW } from "../mining/changes/commit-table.js";
import { noPast, readPast, type ReadPast } from "../mining/changes/read-past.js";
import { standing, traceChanges, type Message, type Traced } from "../mining/changes/trace-changes.js";
import { GAPS } from "../mining/snapshot.js";
import { YEAR, type Change } from "../repository/commit.js";
import type { FileDiff } from "../repository/diff/diff.js";
import { readGraph } from "../repository/history/graph.js";
import type { FileChange } from "../repository/history/list-changes.js";
import type { HistoryReader } from "../repository/history/read-history.js";
import type { Code } from "../repository/measure-files.js";
import { loadChangeModel, scoreFeatures, type Scored } from "./change-model.js";

/** A change to score, committed or not. */
export type Proposal = {
  /** The commit that it starts from, or null before the first. */
  readonly base: string | null;
  /** The project's own source files that it changes, without tests. */
  readonly files: readonly FileChange[];
  readonly diffs: readonly FileDiff[];
  /** Null unless it is one commit. */
  readonly message: Message | null;
  readonly kind: "commit" | "branch";
};

/** Where a change first rewrites what a small fix wrote in a file. `file` is an index into the proposal's. */
export type RewrittenFix = {
  readonly file: number;
  readonly oldLine: number;
  readonly line: number;
  readonly fix: Change;
};

export type ChangeRisk = Scored & {
  /** It is 0 if it changes no code, and null if there are too few changes to compare it with. */
  readonly percentile: number | null;
  readonly among: { readonly kind: "commits" | "branches"; readonly count: number };
  readonly rewrites: readonly RewrittenFix[];
  readonly notes: readonly string[];
};

export type ScoredCommit = Scored & {
  readonly hash: string;
  readonly subject: string;
  readonly linesAdded: number;
};

/** With fewer, one change would move a percentile by more than five points. */
const LEAST_PEERS = 20;
const MOST_PEERS = { commit: 500, branch: 100 };

const notesOf = ({ gap }: ReadPast): string[] => (gap ? [gap === "shallow" ? SHALLOW : GAPS[gap]] : []);

function rewrittenFixes({ files, place, workAt }: Traced, { files: given }: Proposal): RewrittenFix[] {
  const indices = new Map(given.map(({ before }, i) => [before, i]));
  return files.flatMap(({ before, rewrites }) => {
    const found = rewrites
      .filter(({ writer }) => isSmallFix(workAt(writer), place))
      .sort((a, b) => a.oldLine - b.oldLine)
      .map(({ writer, ...lines }) => ({
        file: indices.get(before)!,
        ...lines,
        fix: standing(workAt(writer), place),
      }));
    return found.filter(({ fix }, i) => found.findIndex((other) => other.fix === fix) === i);
  });
}

/** The share of scores below one, with ties as half. */
function percentileOf(own: number, others: readonly Scored[]): number {
  const halves = others.reduce((total, { score }) => total + 1 + Math.sign(own - score), 0);
  return Math.round((50 * halves) / others.length);
}

/** Scores a change from its own past, and compares it with the changes of the two years before it. */
export async function scoreChange(
  reader: HistoryReader,
  code: Code,
  proposal: Proposal,
): Promise<ChangeRisk> {
  const { base, files, diffs, message, kind } = proposal;
  const graph = base === null ? [] : await readGraph(reader.repository, base);
  const branches = kind === "branch" ? MOST_PEERS.branch : 0;
  const [model, past] = await Promise.all([
    loadChangeModel(),
    base === null
      ? noPast(graph, reader.repository.prefix, null)
      : readPast(reader, graph, code, graph.at(-1)!.time - 2 * YEAR, branches),
  ]);

  const traced = { commit: [] as Traced[], branch: [] as Traced[], proposal: [] as Traced[] };
  for (const change of traceChanges(past, { patch: { files, renamed: [], diffs: () => diffs }, message })) {
    if (change.kind !== "proposal" && changedFiles(change).length === 0) continue;
    if (traced[change.kind].push(change) > MOST_PEERS.commit) traced[change.kind].shift();
  }
  const own = traced.proposal[0]!;
  const among = traced.branch.length >= LEAST_PEERS ? "branches" : "commits";
  // A change that has no message is compared with the others as if they had none.
  const peers = (among === "branches" ? traced.branch : traced.commit).map((peer) =>
    message ? peer : { ...peer, message },
  );
  const [scored, ...others] = scoreFeatures(model, [own, ...peers].map(featuresOf));
  const standsAt = changedFiles(own).length > 0 ? percentileOf(scored!.score, others) : 0;
  return {
    ...scored!,
    percentile: peers.length >= LEAST_PEERS ? standsAt : null,
    among: { kind: among, count: peers.length },
    rewrites: rewrittenFixes(own, proposal),
    notes: notesOf(past),
  };
}

/** Scores some of the commits that `tip` reaches, each from its own past. Merges are left out. */
export async function scoreCommits(
  reader: HistoryReader,
  code: Code,
  tip: string,
  hashes: readonly string[],
): Promise<{ commits: ScoredCommit[]; notes: string[] }> {
  const wanted = new Set(hashes);
  const graph = await readGraph(reader.repository, tip);
  const first = graph.reduce(
    (least, { hash, time }) => (wanted.has(hash) ? Math.min(least, time) : least),
    Infinity,
  );
  const past = await readPast(reader, graph, code, first - LOOK_BACK);
  if (past.gap === "partial") throw new InputError(GAPS.partial);
  const found: { readonly change: Change; readonly features: Features }[] = [];
  for (const commit of traceChanges(past)) {
    const { change } = commit.work!;
    if (wanted.has(change.hash)) found.push({ change, features: featuresOf(commit) });
  }
  const scored = scoreFeatures(
    await loadChangeModel(),
    found.map(({ features }) => features),
  );
  const commits = found.map(({ change: { hash, subject }, features }, i) => ({
    hash,
    subject,
    linesAdded: features.la!,
    ...scored[i]!,
  }));
  return { commits, notes: notesOf(past) };
}
