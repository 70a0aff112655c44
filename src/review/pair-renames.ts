// Names pair most units with their earlier selves. One that was renamed, or moved and edited, is known by its lines.
import type { UnitChange } from "../repository/compare-units.js";
import type { FileChange } from "../repository/history/list-changes.js";
import type { ReadChange } from "./read-change.js";

/** `from` is the file that held the unit before. */
export type PairedUnit = UnitChange & { readonly from: FileChange };

/** More than this share of a unit's lines, its first apart, must have stayed as they were. */
const LEAST_KEPT = 0.5;

/** The units on one side of a change, by their files and lines. */
function byLine(changes: readonly UnitChange[], side: "before" | "after"): Map<FileChange, UnitChange[]> {
  const holders = new Map<FileChange, UnitChange[]>();
  for (const change of changes) {
    const lines = holders.get(change.file) ?? [];
    holders.set(change.file, lines);
    for (const [first, last] of change[side]!.spans)
      for (let at = first; at <= last; at++) lines[at] = change;
  }
  return holders;
}

/** For each new unit, how many unedited lines it took from each deleted one. */
function keptLines({ compared, files }: ReadChange): Map<UnitChange, Map<UnitChange, number>> {
  const deleted = byLine(
    compared.units.filter(({ after }) => !after),
    "before",
  );
  const added = byLine(
    compared.units.filter(({ before }) => !before),
    "after",
  );
  const kept = new Map<UnitChange, Map<UnitChange, number>>();
  for (const [file, news] of added) {
    for (const [source, oldStart, newStart, count, isEdited] of files.get(file)!.diff.links) {
      const olds = deleted.get(compared.files[source]!);
      for (let i = 0; olds && !isEdited && i < count; i++) {
        const [old, now] = [olds[oldStart + i], news[newStart + i]];
        if (!old || !now) continue;
        const counts = kept.get(now) ?? new Map<UnitChange, number>();
        kept.set(now, counts.set(old, (counts.get(old) ?? 0) + 1));
      }
    }
  }
  return kept;
}

const extentOf = ({ before, after }: UnitChange): number =>
  (before ?? after)!.spans.reduce((total, [first, last]) => total + last - first + 1, 0);

/** The changed units, with each deleted one that lives on as a new one joined to that. */
export function pairRenames(change: ReadChange): PairedUnit[] {
  const earlier = new Map<UnitChange, UnitChange>();
  const taken = new Set<UnitChange>();
  for (const [now, counts] of keptLines(change)) {
    for (const [old, lines] of counts) {
      const keepsFileOrName = old.file === now.file || old.before!.name === now.after!.name;
      const isAlike = lines > LEAST_KEPT * (Math.max(extentOf(old), extentOf(now)) - 1);
      if (!keepsFileOrName || !isAlike || taken.has(old) || earlier.has(now)) continue;
      earlier.set(now, old);
      taken.add(old);
    }
  }
  return change.compared.units
    .filter((unit) => !taken.has(unit))
    .map((unit) => {
      const { before, file } = earlier.get(unit) ?? unit;
      return { ...unit, before, from: file };
    });
}
