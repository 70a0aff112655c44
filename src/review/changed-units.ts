// What a change did to each unit: which of its lines, and how much of that is more than layout.
import type { TrackedFunction } from "../mining/tracked.js";
import type { Unit } from "../repository/code/find-functions.js";
import type { Span } from "../repository/code/lines.js";
import type { FileDiff } from "../repository/diff/diff.js";
import type { Hunk } from "../repository/work/hunks.js";
import type { ReadChange } from "./read-change.js";

export type TouchedUnit = {
  readonly path: string;
  /** The unit before the change, with its history, and after it. A side is null where it does not exist. */
  readonly before: TrackedFunction | null;
  readonly after: Unit | null;
  /** Its lines in git's diff, each counted in its own version. */
  readonly added: readonly number[];
  readonly deleted: readonly number[];
  /** How many of its lines hold new code, as opposed to code that was moved or indented. */
  readonly written: number;
  readonly line: number;
};

/** The lines that lie both in a unit and in one of the runs, which are in order and do not overlap. */
function linesIn(unit: Unit | null, runs: readonly Span[]): number[] {
  const lines: number[] = [];
  const near = unit ? runs.filter(([first, last]) => first <= unit.endLine && last >= unit.startLine) : [];
  for (const [start, end] of unit?.spans ?? []) {
    for (const [first, last] of near)
      for (let line = Math.max(start, first); line <= Math.min(end, last); line++) lines.push(line);
  }
  return lines;
}

const runOf = (start: number, count: number): Span => [start, start + count - 1];

function writtenRuns({ after, links }: FileDiff): Span[] {
  const fresh = after.gaps.flatMap(([, , pieces]) => pieces.map(([first, last]): Span => [first, last]));
  const edited = links.flatMap(([, , start, count, isEdited]) => (isEdited ? [runOf(start, count)] : []));
  return [...fresh, ...edited];
}

/** The line of the later version that stands where a deleted one stood. */
export function lineAfter(hunks: readonly Hunk[], deleted: number): number | undefined {
  const hunk = hunks.find(([start, count]) => start <= deleted && deleted < start + count);
  if (!hunk) return undefined;
  const [oldStart, , newStart, newCount] = hunk;
  return newCount === 0 ? newStart + 1 : newStart + Math.min(deleted - oldStart, newCount - 1);
}

export function touchedUnits({ past, compared, files }: ReadChange): TouchedUnit[] {
  const tracked = new Map(
    past.files.flatMap(({ units }) => units).map((unit, i) => [unit, past.functions[i]!]),
  );
  const runs = new Map(
    [...files].map(([file, { hunks, diff }]) => [
      file,
      {
        hunks,
        added: hunks.map(([, , start, count]) => runOf(start, count)),
        deleted: hunks.map(([start, count]) => runOf(start, count)),
        written: writtenRuns(diff),
      },
    ]),
  );
  return compared.units.map(({ file, before, after }) => {
    const of = runs.get(file)!;
    const [added, deleted] = [linesIn(after, of.added), linesIn(before, of.deleted)];
    const written = new Set(linesIn(after, of.written));
    const nearDeletion = ({ startLine, endLine }: Unit): number =>
      Math.min(Math.max(lineAfter(of.hunks, deleted[0] ?? 0) ?? 0, startLine), endLine);
    return {
      path: (after ? file.after : file.before)!.path,
      before: before && tracked.get(before)!,
      after,
      added,
      deleted,
      written: written.size,
      line: after
        ? (added.find((line) => written.has(line)) ?? added[0] ?? nearDeletion(after))
        : (deleted[0] ?? before!.startLine),
    };
  });
}
