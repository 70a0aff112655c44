import { InputError } from "../../base/errors.js";
import { listNames } from "../../base/text.js";
import { fromColumns } from "../../math/matrix.js";
import type { Choices } from "../../repository/choices.js";
import { dateOf, DAY, type Change, type Revision } from "../../repository/commit.js";
import type { Exclusion } from "../../repository/exclusion.js";
import { readGraph } from "../../repository/history/graph.js";
import type { HistoryReader } from "../../repository/history/read-history.js";
import { measureFiles } from "../../repository/measure-files.js";
import { requireRevision } from "../../repository/open-repository.js";
import type { Project } from "../../tables/project.js";
import type { RunnerOptions } from "../../tasks/task.js";
import { requireAncestor, tooYoung } from "../dates.js";
import { GAPS } from "../snapshot.js";
import { featuresOf, LOOK_BACK, writersOf, type Features } from "./change-features.js";
import { KAMEI_COLUMNS, kameiCounter } from "./kamei.js";
import { readPast } from "./read-past.js";
import { findCulprits, type Rewriter } from "./szz.js";
import { traceChanges } from "./trace-changes.js";

export type LabelledCommit = Revision & {
  readonly features: Features;
  /** The later fixes that blame it. */
  readonly fixes: readonly Change[];
};

export type CommitSample = {
  /** Those that change the project's own source files, oldest first. */
  readonly commits: readonly LabelledCommit[];
  readonly tip: Revision;
  /** All that was read, whatever it touched. */
  readonly changes: readonly Change[];
  readonly excluded: readonly Exclusion[];
  readonly notes: readonly string[];
};

/** The commits to label: those of `span` seconds that end `days` before `head`, or at `rev`. */
export type Period = {
  readonly days: number;
  readonly rev?: string | undefined;
  readonly span?: number;
  readonly head?: string;
};

/** Measures each commit from its own past, and labels it by the fixes that followed. */
export async function labelCommits(
  reader: HistoryReader,
  { days, rev, span = Infinity, head = "HEAD" }: Period,
  options: RunnerOptions & Choices,
): Promise<CommitSample> {
  const { repository, cache } = reader;
  const { hash } = await requireRevision(repository, head);
  const graph = await readGraph(repository, hash);
  const tip = { hash, time: graph.at(-1)!.time };
  const last = rev === undefined ? Infinity : graph[await requireAncestor(repository, graph, rev)]!.time;
  const end = Math.min(last, tip.time - days * DAY);
  if (end < graph[0]!.time) throw tooYoung(repository, graph, days);
  const code = await measureFiles({ ...repository, commit: hash }, repository.prefix, cache, options);
  const past = await readPast(reader, graph, code, end - span - LOOK_BACK);
  if (past.gap === "partial") throw new InputError(GAPS.partial);

  const kamei = kameiCounter(repository.prefix);
  const rewriters: Rewriter[] = [];
  const measured: Omit<LabelledCommit, "fixes">[] = [];
  for (const commit of traceChanges(past)) {
    const { time, files, workAt } = commit;
    const work = commit.work!;
    rewriters.push({ work, writers: [...new Set(writersOf(commit))].map(workAt) });
    if (time > end || files.length === 0 || work.original !== work.change) continue;
    const features = { ...kamei(commit), ...featuresOf(commit) };
    if (time >= end - span) measured.push({ hash: work.change.hash, time, features });
  }
  if (!measured.some(changesCode)) {
    throw new InputError(
      `${repository.name} has no commit to label: none up to ${dateOf(end)} changes its own source code. Give a smaller --days.`,
    );
  }
  const blamed = findCulprits(graph, rewriters);
  const notes = [...(code.unread.note ? [code.unread.note] : []), ...code.notes];
  if (past.gap) notes.push(SHALLOW);
  if (past.skipped.length > 0)
    notes.push(
      `This partial clone lacks versions of ${listNames(past.skipped)}, so their changes are skipped.`,
    );
  return {
    commits: measured
      .map((commit) => ({ ...commit, fixes: [...(blamed.get(commit.hash) ?? [])] }))
      .sort((a, b) => a.time - b.time),
    tip,
    changes: rewriters.map(({ work }) => work.change),
    excluded: code.excluded,
    notes,
  };
}

export const SHALLOW =
  'This shallow clone lacks the earlier commits, so their fixes are not known ("git fetch --unshallow" gets them).';

export const countBlaming = (commits: readonly LabelledCommit[]): number =>
  new Set(commits.flatMap(({ fixes }) => fixes)).size;

/** Changes as a table, with Kamei's columns first. Values are rounded as in a mined file. */
export function changeProject(
  name: string,
  changes: readonly {
    readonly features: Features;
    readonly hash?: string;
    readonly fixes?: readonly Change[];
  }[],
): Project {
  const first = changes[0]!;
  const metrics = [...new Set([...KAMEI_COLUMNS, ...Object.keys(first.features)])].filter(
    (metric) => metric in first.features,
  );
  const columnOf = (metric: string): number[] =>
    changes.map(({ features }) => Math.round(100 * features[metric]!) / 100);
  return {
    name,
    path: null,
    metrics,
    x: fromColumns(metrics.map(columnOf)),
    ids: changes.map(({ hash }, i) => hash ?? String(i + 1)),
    labels: first.fixes ? changes.map(({ fixes }) => fixes!.length > 0) : null,
    size: { name: "la", values: Float64Array.from(columnOf("la")) },
    notes: [],
  };
}

/** Any order tells a commit of comments or layout from a faulty one, so such commits would flatter every order. */
export const changesCode = ({ features }: Pick<LabelledCommit, "features">): boolean => features.nf! > 0;
