// What a change did to each unit: which of its lines, and how much of that is more than layout.
import type { TrackedFunction } from "../mining/tracked.js";
import type { Unit } from "../repository/code/find-functions.js";
import type { Span } from "../repository/code/lines.js";
import type { FileDiff } from "../repository/diff/diff.js";
import { linesIn, runOf, unitLines, type UnitLines } from "../repository/change/unit-lines.js";
import { pairRenames } from "./pair-renames.js";
import type { ReadChange } from "./read-change.js";

export type TouchedUnit = UnitLines & {
  readonly path: string;
  /** The file that held it, if it has left that for another. */
  readonly movedFrom: string | null;
  /** The unit before the change, with its history, and after it. A side is null where it does not exist. */
  readonly before: TrackedFunction | null;
  readonly after: Unit | null;
  /** How many of its lines hold new code, as opposed to code that was moved or indented. */
  readonly written: number;
};

function writtenRuns({ after, links }: FileDiff): Span[] {
  const fresh = after.gaps.flatMap(([, , pieces]) => pieces.map(([first, last]): Span => [first, last]));
  const edited = links.flatMap(([, , start, count, isEdited]) => (isEdited ? [runOf(start, count)] : []));
  return [...fresh, ...edited];
}

export function touchedUnits(change: ReadChange): TouchedUnit[] {
  const { past, files } = change;
  const tracked = new Map(
    past.files.flatMap(({ units }) => units).map((unit, i) => [unit, past.functions[i]!]),
  );
  const runs = new Map([...files].map(([file, { diff }]) => [file, writtenRuns(diff)]));
  return pairRenames(change).flatMap((unit) => {
    const { file, from, before, after } = unit;
    const { added, line } = unitLines(unit, files.get(file)!.hunks);
    const { deleted } = unitLines(unit, files.get(from)!.hunks);
    // Only its class was renamed.
    if (before && after && before.name !== after.name && added.length + deleted.length === 0) return [];
    const written = new Set(linesIn(after, runs.get(file)!));
    return {
      path: (after ? file.after : file.before)!.path,
      movedFrom: from === file ? null : from.before!.path,
      before: before && tracked.get(before)!,
      after,
      added,
      deleted,
      written: Math.min(written.size, after?.lines ?? 0),
      line: added.find((each) => written.has(each)) ?? line,
    };
  });
}
