import type { FileDiff } from "../diff/diff.js";
import type { SourceFile } from "../source-files.js";
import { isAncestor, type Graph } from "./graph.js";
import type { FileChange } from "./list-changes.js";
import { keyOf } from "./replay.js";

/** Files that were compared at once. Their diffs are unpacked only for as long as they are needed. */
export type Compared = {
  readonly files: readonly FileChange[];
  readonly renamed: readonly FileChange[];
  readonly diffs: () => readonly FileDiff[];
};

/**
 * A commit writes the lines that it adds or edits. A merge takes each line from the parent that has it. A probe only
 * asks what a change would rewrite if it were made on top of `place`.
 */
export type Passage = {
  readonly role: "commit" | "merge" | "probe";
  readonly place: number;
  readonly patches: readonly Compared[];
};

/** The lines of one writer that a change removes or edits, and where the first of them was and is. */
export type Rewrite = { readonly writer: number; readonly oldLine: number; readonly line: number };

/** A changed file and its past. Commits are given by their places in the graph. */
export type Touched = FileChange & {
  readonly diff: FileDiff;
  /** The commits that changed its code before, in order. */
  readonly earlier: readonly number[];
  readonly rewrites: readonly Rewrite[];
};

type Version = {
  /** Where it came to be, or -1 if before the passages. */
  readonly place: number;
  /** For each line, one more than the place of the commit that last wrote it, or 0 if that is not known. */
  readonly writers: Int32Array;
  readonly earlier: readonly number[];
};

const UNKNOWN: Version = { place: -1, writers: new Int32Array(), earlier: [] };

/** Of a line that was joined from several, or that both parents of a merge have, the later writer counts. */
function raise(writers: Int32Array, start: number, from: Int32Array): void {
  for (let i = 0; i < from.length; i++) if (from[i]! > writers[start + i]!) writers[start + i] = from[i]!;
}

/** The writers of a file's lines after a patch. `own` is 0 for a merge, which writes nothing. */
function writersAfter({ after, links }: FileDiff, known: readonly Version[], own: number): Int32Array {
  const writers = new Int32Array(after.lines + 1);
  for (const [file, oldStart, newStart, count, edited] of links) {
    if (!edited) raise(writers, newStart, known[file]!.writers.subarray(oldStart, oldStart + count));
    else if (own > 0) writers.fill(own, newStart, newStart + count);
  }
  for (const [, , pieces] of after.gaps)
    for (const [first, last] of pieces) writers.fill(own, first, last + 1);
  return writers;
}

/** Where a line of a file's earlier version is in the later one or, if it is gone, what replaced it or else the line above. */
function laterLine({ links, after }: FileDiff, file: number, oldLine: number): number {
  let [nearest, line] = [0, 1];
  for (const [from, oldStart, newStart, count] of links) {
    const last = Math.min(oldStart + count - 1, oldLine);
    if (from === file && oldStart <= oldLine && last > nearest)
      [nearest, line] = [last, newStart + last - oldStart];
  }
  if (nearest === oldLine) return line;
  return after.gaps.find(([above]) => above === (nearest && line))?.[2][0]?.[0] ?? line;
}

/** For each file of a patch, whose lines it removes or edits. Lines that only move or change layout are not rewritten. */
function rewritesOf(diffs: readonly FileDiff[], known: readonly Version[]): Rewrite[][] {
  const firstLines = diffs.map(() => new Map<number, number>());
  const note = (file: number, start: number, end: number): void => {
    const [firsts, { writers }] = [firstLines[file]!, known[file]!];
    for (let line = start; line < end && line < writers.length; line++) {
      const writer = writers[line]!;
      if (writer > 0 && line < (firsts.get(writer) ?? Infinity)) firsts.set(writer, line);
    }
  };
  diffs.forEach(({ before, links }, file) => {
    for (const [, , pieces] of before.gaps) for (const [first, last] of pieces) note(file, first, last + 1);
    for (const [from, start, , count, edited] of links) if (edited) note(from, start, start + count);
  });
  return firstLines.map((firsts, file) =>
    Array.from(firsts, ([writer, oldLine]) => ({
      writer: writer - 1,
      oldLine,
      line: laterLine(diffs[file]!, file, oldLine),
    })),
  );
}

function mergeVersions(first: Version, second: Version): Version {
  const writers = new Int32Array(Math.max(first.writers.length, second.writers.length));
  for (const version of [first, second]) raise(writers, 0, version.writers);
  const earlier = [...new Set([...first.earlier, ...second.earlier])].sort((a, b) => a - b);
  return { place: first.place, writers, earlier };
}

/**
 * Follows who last wrote each line through passages, parents first, and gives the files that each one touches.
 * Versions are known by their contents, and are forgotten after their last use.
 *
 * Say that commit 1 writes a.js, commit 2 edits its line 5, and commit 3 moves lines 4 to 6 to b.js and indents them.
 * A commit that then edits line 2 of b.js has the rewrite { writer: 2, oldLine: 2, line: 2 }.
 */
export function* traceOrigins<P extends Passage>(
  graph: Graph,
  passages: readonly P[],
): Generator<[P, Touched[]]> {
  const startsOf = ({ patches }: Passage): string[] =>
    patches.flatMap(({ files, renamed }) => [...files, ...renamed].map(({ before }) => keyOf(before)));
  const lastUses = new Map(passages.flatMap((passage, i) => startsOf(passage).map((key) => [key, i])));
  /** A revert or a cherry-pick reaches the same contents again, so a key may have several versions. */
  const versions = new Map<string, Version[]>();
  const versionAt = (file: SourceFile | null, place: number): Version => {
    if (!file) return UNKNOWN;
    const all = versions.get(keyOf(file)) ?? versions.set(keyOf(file), [UNKNOWN]).get(keyOf(file))!;
    return all.findLast((version, i) => i === 0 || isAncestor(graph, version.place, place))!;
  };

  for (const [i, passage] of passages.entries()) {
    const { role, place, patches } = passage;
    const touched: Touched[] = [];
    const reached = new Map<string, Version>();
    const reach = (file: SourceFile | null, make: () => Omit<Version, "place">): void => {
      const key = keyOf(file);
      if (!file || role === "probe" || !(lastUses.get(key)! > i)) return;
      const version = { ...make(), place };
      reached.set(key, reached.has(key) ? mergeVersions(reached.get(key)!, version) : version);
    };
    for (const { files, renamed, diffs: unpack } of patches) {
      for (const { before, after } of renamed) reach(after, () => versionAt(before, place));
      const [known, diffs] = [files.map(({ before }) => versionAt(before, place)), unpack()];
      const rewrites = role === "merge" ? [] : rewritesOf(diffs, known);
      diffs.forEach((diff, file) => {
        const { earlier } = known[file]!;
        const writes = role === "commit" && diff.before.changed + diff.after.changed > 0;
        reach(files[file]!.after, () => ({
          writers: writersAfter(diff, known, writes ? place + 1 : 0),
          earlier: writes ? [...earlier, place] : earlier,
        }));
        if (role !== "merge") touched.push({ ...files[file]!, diff, earlier, rewrites: rewrites[file]! });
      });
    }
    for (const key of startsOf(passage)) if (lastUses.get(key) === i) versions.delete(key);
    for (const [key, version] of reached) versions.set(key, [...(versions.get(key) ?? []), version]);
    yield [passage, touched];
  }
}
