import type { Graph } from "../../repository/history/graph.js";
import {
  cutOff,
  readHistory,
  unlessPartial,
  type Gap,
  type HistoryReader,
} from "../../repository/history/read-history.js";
import type { Step } from "../../repository/history/steps.js";
import type { Code } from "../../repository/measure-files.js";
import { listBranches, listCommits } from "./list-commits.js";
import type { Past } from "./trace-changes.js";

/** `gap` says why it holds less than was asked for, and `skipped` which files a partial clone lacks versions of. */
export type ReadPast = Past & { readonly gap: Gap | null; readonly skipped: readonly string[] };

export const noPast = (graph: Graph, prefix: string, gap: Gap | null): ReadPast => ({
  graph,
  prefix,
  gap,
  steps: [],
  requests: new Map(),
  edges: [],
  branches: [],
  skipped: [],
});

/** Reads each commit from the time `since` on, and the latest `mostBranches` merged branches as wholes. */
export async function readPast(
  reader: HistoryReader,
  graph: Graph,
  code: Code,
  since: number,
  mostBranches: number = 0,
): Promise<ReadPast> {
  const { repository } = reader;
  const inTime = [...graph.keys()].filter((place) => graph[place]!.time >= since);
  const cut = await cutOff(repository, graph, inTime);
  const lacking = noPast(graph, repository.prefix, "partial");
  const read = (steps: readonly Step[]): ReturnType<typeof readHistory> =>
    readHistory({ ...reader, countsLines: true }, { graph, steps, isInTime: () => true }, code);

  const places = inTime.filter((place) => !cut.includes(place));
  const listed = await unlessPartial(repository, listCommits(reader, graph, places));
  if (listed === "partial") return lacking;
  const history = await read(listed.steps);
  if (typeof history === "string") return lacking;
  const merges = listed.merges.slice(Math.max(0, listed.merges.length - mostBranches));
  const branches = merges.length > 0 ? await read(await listBranches(reader, graph, merges)) : "partial";
  return {
    ...lacking,
    ...listed,
    ...history,
    branches: typeof branches === "string" ? [] : branches.edges,
    gap: cut.length > 0 ? "shallow" : null,
  };
}
