import { InputError } from "../base/errors.js";
import { count } from "../base/text.js";
import type { Choices } from "../repository/choices.js";
import { dateOf, DAY, type Change, type Revision } from "../repository/commit.js";
import { readGraph, type Graph } from "../repository/history/graph.js";
import { outlineFuture, readHistory, type HistoryReader } from "../repository/history/read-history.js";
import { replay } from "../repository/history/replay.js";
import { requireRevision } from "../repository/open-repository.js";
import type { RunnerOptions } from "../tasks/task.js";
import { chooseRevisions, type Dates } from "./dates.js";
import { GAPS, takeSnapshot } from "./snapshot.js";
import type { Snapshot } from "./tracked.js";

/** A snapshot, and what happened to it afterwards. */
export type Sample = Snapshot & {
  readonly revision: Revision;
  /** For each function, the later fixes that touched it, as numbers that tell them apart. */
  readonly laterFixes: readonly (readonly number[])[];
  /** The time up to which fixes were counted. */
  readonly until: number;
};

/** Measures a commit as a scan would have then, and only afterwards looks at the fixes that followed. */
async function takeSample(
  reader: HistoryReader,
  graph: Graph,
  place: number,
  days: number,
  options: RunnerOptions & Choices,
): Promise<Sample> {
  const { hash, time } = graph[place]!;
  const snapshot = await takeSnapshot(reader, hash, options);
  const outline = await outlineFuture(reader, graph, place, days);
  const future = typeof outline === "string" ? outline : await readHistory(reader, outline, snapshot);
  if (typeof future === "string") throw new InputError(GAPS[future]);
  const numbers = new Map<Change | null, number>(future.edges.map(({ change }, i) => [change, i]));
  const laterFixes = replay(snapshot.files, future.edges, "forwards").flatMap(({ units }) =>
    units.map((changes) => changes.filter(({ isFix }) => isFix).map((fix) => numbers.get(fix)!)),
  );
  const until = Math.min(time + days * DAY, graph.at(-1)!.time);
  const passed = Math.floor((until - time) / DAY);
  const notes = [...snapshot.notes];
  if (passed < days)
    notes.push(`Only ${count(passed, "day")} of history follow ${dateOf(time)}, not ${days}.`);
  if (future.skipped.length > 0)
    notes.push(`Later fixes to ${future.skipped.join(", ")} are not counted: this partial clone lacks them.`);
  return { ...snapshot, revision: { hash, time }, laterFixes, until, notes };
}

/** A sample for each date before `head`, newest first. */
export async function* takeSamples(
  reader: HistoryReader,
  dates: Dates,
  options: RunnerOptions & Choices,
  head: string = "HEAD",
): AsyncGenerator<Sample> {
  const tip = await requireRevision(reader.repository, head);
  const graph = await readGraph(reader.repository, tip.hash);
  for (const place of await chooseRevisions(reader, graph, dates))
    yield await takeSample(reader, graph, place, dates.days, options);
}

export const countFixes = ({ laterFixes }: Pick<Sample, "laterFixes">): number =>
  new Set(laterFixes.flat()).size;
