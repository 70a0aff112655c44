import { groupBy } from "../../base/group.js";
import { sum } from "../../math/vector.js";
import type { Change } from "../../repository/commit.js";
import type { FileDiff } from "../../repository/diff/diff.js";
import type { Graph } from "../../repository/history/graph.js";
import { pathOf } from "../../repository/history/list-changes.js";
import { traceOrigins, type Compared, type Passage, type Touched } from "../../repository/history/origins.js";
import type { Edge } from "../../repository/history/read-history.js";
import type { Listed, Request } from "./list-commits.js";

/** A commit that is no merge. */
export type Work = {
  readonly place: number;
  /** When it was committed. */
  readonly time: number;
  readonly change: Change;
  /** The commit that it was cherry-picked from, or else its own change. */
  readonly original: Change;
  readonly request: Request | undefined;
  /** Whether it changes so many files that it says little about any. */
  readonly sweeping: boolean;
  readonly linesAdded: number;
};

export type Message = Pick<Change, "subject" | "isFix">;

/** A change and its own past. */
export type Traced = {
  readonly kind: "commit" | "branch" | "proposal";
  /** Null unless it is a commit. */
  readonly work: Work | null;
  readonly message: Message | null;
  /** Its own place in the graph, or that of the commit that it starts from. */
  readonly place: number;
  readonly time: number;
  /** The project's own source files among those that it changes. */
  readonly files: readonly Touched[];
  /** The commit at a place that `files` name. */
  readonly workAt: (place: number) => Work;
};

/** The history to trace. Edges come parents first. */
export type Past = Pick<Listed, "steps" | "requests"> & {
  readonly graph: Graph;
  readonly edges: readonly Edge[];
  /** From the first parent of each merged branch to its merge. */
  readonly branches: readonly Edge[];
  /** The folder whose files count. */
  readonly prefix: string;
};

/** A change on top of the graph's tip. */
export type Proposed = { readonly patch: Compared; readonly message: Message | null };

/** What a commit stood for at a later place: its pull request, once that was merged, or else itself. */
export const standing = ({ request, original }: Work, place: number = Infinity): Change =>
  request && request.place <= place ? request.change : original;

export const linesAddedTo = (files: readonly Touched[]): number =>
  sum(files.map(({ diff }) => diff.after.changed));

const compared = ({ files, renamed, diffs }: Edge): Compared => ({
  files,
  renamed,
  diffs: () => (diffs ? (JSON.parse(diffs.json) as FileDiff[]) : []),
});

const byPlace = (edges: readonly Edge[]): Map<number, Edge[]> =>
  new Map(groupBy(edges, ({ place }) => place).map((group) => [group[0]!.place, group]));

/** Every commit and merged branch, oldest first, and then the proposed change. Keep only what you need of each. */
export function* traceChanges(past: Past, proposed?: Proposed): Generator<Traced> {
  const { graph, steps, requests, prefix } = past;
  const [edges, branches] = [byPlace(past.edges), byPlace(past.branches)];
  const passages = steps.flatMap(({ place, described }): (Passage & { readonly change?: Change })[] => {
    const patches = edges.get(place)?.map(compared) ?? [];
    if (described) return [{ role: "commit", place, patches, change: described.change }];
    const branch = branches.get(place)?.map(compared);
    const probes = branch
      ? [{ role: "probe", place: graph[place]!.parents[0]!, patches: branch } as const]
      : [];
    return [...probes, { role: "merge", place, patches }];
  });
  if (proposed) passages.push({ role: "probe", place: graph.length - 1, patches: [proposed.patch] });

  const done = new Map<number, Work>();
  const workAt = (place: number): Work => done.get(place)!;
  for (const [passage, touched] of traceOrigins(graph, passages)) {
    const { role, place, change } = passage;
    if (role === "merge") continue;
    const files = touched.filter((file) => pathOf(file).startsWith(prefix));
    const time = graph[place]?.time ?? 0;
    const shared = { place, time, files, workAt };
    if (change) {
      const counted = edges.get(place)?.[0]!.change;
      const work = {
        place,
        time,
        change,
        original: counted ?? change,
        request: requests.get(place),
        sweeping: counted === null,
        linesAdded: linesAddedTo(files),
      };
      done.set(place, work);
      yield { kind: "commit", work, message: change, ...shared };
    } else if (proposed && passage === passages.at(-1))
      yield { kind: "proposal", work: null, message: proposed.message, ...shared };
    else yield { kind: "branch", work: null, message: null, ...shared };
  }
}
