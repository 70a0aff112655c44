// Which lines of git's diff belong to a changed unit.
import type { Unit } from "../code/find-functions.js";
import type { Span } from "../code/lines.js";
import type { UnitChange } from "../compare-units.js";
import type { Git } from "../git.js";
import { pathOf, type FileChange } from "../history/list-changes.js";
import { hunksBetween, type Hunk } from "./hunks.js";
import type { WorkFile } from "./list-work.js";

export type UnitLines = {
  /** Each counted in its own version. */
  readonly added: readonly number[];
  readonly deleted: readonly number[];
  /** The first added line or, with none, the place of the first deleted one. */
  readonly line: number;
};

/** More lines than any file that is read has. */
const WHOLE = 2 ** 30;

/** The hunks of the files that are read, also of those that the listing did not compare. */
export async function hunksOf(
  git: Git,
  files: readonly FileChange[],
  work: readonly WorkFile[],
): Promise<Map<FileChange, readonly Hunk[]>> {
  const listed = new Map(work.map(({ after, hunks }) => [after?.path, hunks]));
  const found = new Map<FileChange, readonly Hunk[]>();
  for (const file of files) {
    const { before, after } = file;
    const hunks = after ? listed.get(pathOf(file)) : ([[1, WHOLE, 0, 0]] as const);
    found.set(file, hunks ?? (before ? await hunksBetween(git, before, after!) : [[0, 0, 1, WHOLE]]));
  }
  return found;
}

export const runOf = (start: number, count: number): Span => [start, start + count - 1];

/** The lines that lie both in a unit and in one of the runs. */
export function linesIn(unit: Unit | null, runs: readonly Span[]): number[] {
  const lines: number[] = [];
  const near = unit ? runs.filter(([first, last]) => first <= unit.endLine && last >= unit.startLine) : [];
  for (const [start, end] of unit?.spans ?? []) {
    for (const [first, last] of near)
      for (let line = Math.max(start, first); line <= Math.min(end, last); line++) lines.push(line);
  }
  return lines;
}

/** The line of the later version that stands where a deleted one stood. */
export function lineAfter(hunks: readonly Hunk[], deleted: number): number | undefined {
  const hunk = hunks.find(([start, count]) => start <= deleted && deleted < start + count);
  if (!hunk) return undefined;
  const [oldStart, , newStart, newCount] = hunk;
  return newCount === 0 ? newStart + 1 : newStart + Math.min(deleted - oldStart, newCount - 1);
}

export function unitLines({ before, after }: UnitChange, hunks: readonly Hunk[]): UnitLines {
  const added = linesIn(
    after,
    hunks.map(([, , start, count]) => runOf(start, count)),
  );
  const deleted = linesIn(
    before,
    hunks.map(([start, count]) => runOf(start, count)),
  );
  if (!after) return { added, deleted, line: deleted[0] ?? before!.startLine };
  const line = added[0] ?? lineAfter(hunks, deleted[0] ?? 0) ?? 0;
  return { added, deleted, line: Math.min(Math.max(line, after.startLine), after.endLine) };
}
