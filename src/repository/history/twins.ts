import { isAncestor, type Graph } from "./graph.js";
import { pathOf } from "./list-changes.js";
import type { Patch } from "./read-diffs.js";
import type { Described } from "./read-commits.js";

export type Work = {
  readonly place: number;
  readonly described: Described;
  readonly patches: readonly Patch[];
};

/** What two copies of one change may share: their diff, or a file and what a cherry-pick keeps or adds. */
function marksOf({ described: { change, original, authored }, patches }: Work): string[] {
  const paths = patches.flatMap(({ files }) => files.map(pathOf));
  const checksums = patches.flatMap(({ diffs }) => diffs?.checksums ?? []);
  return [
    original ?? change.hash,
    ...(checksums.some(Boolean) ? [JSON.stringify([paths, checksums])] : []),
    ...paths.slice(0, 1).map((path) => JSON.stringify([path, change.author, authored, change.subject])),
  ];
}

/**
 * For each piece of work, the index of its first copy. A fix that was picked on to a release branch arrives twice
 * once that branch is merged. One that was made again, after a revert, descends from the first and is no copy.
 */
export function firstCopies(graph: Graph, work: readonly Work[]): number[] {
  const latest = new Map<string, number>();
  const firsts: number[] = [];
  work.forEach((each, i) => {
    const marks = marksOf(each);
    const twin = marks
      .map((mark) => latest.get(mark))
      .find((other) => other !== undefined && !isAncestor(graph, work[other]!.place, each.place));
    firsts.push(twin === undefined ? i : firsts[twin]!);
    for (const mark of marks) latest.set(mark, i);
  });
  return firsts;
}
