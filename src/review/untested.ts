// Which of a change's lines the coverage reports say never ran.
import { statSync } from "node:fs";
import { join } from "node:path";
import { listNames } from "../base/text.js";
import { lineRan, placeReports } from "../mining/coverage/coverage.js";
import type { ReportFile } from "../mining/coverage/read-reports.js";
import { testedUnits } from "../mining/coverage/tested.js";
import { snapshotOf } from "../mining/snapshot.js";
import type { TouchedUnit } from "./changed-units.js";
import type { ReadChange } from "./read-change.js";

export type Untested = {
  /** The unit's added lines that never ran. */
  readonly lines: readonly number[];
  /** How many of its added lines can run. */
  readonly executable: number;
  /** The reports leave its file out, though they cover those beside it. */
  readonly unloaded: boolean;
};

const modified = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Of the units whose added lines a report speaks of. */
export async function findUntested(
  reports: readonly ReportFile[],
  { source, code }: ReadChange,
  units: readonly TouchedUnit[],
  prefix: string,
): Promise<{ untested: Map<TouchedUnit, Untested>; notes: string[] }> {
  const untested = new Map<TouchedUnit, Untested>();
  const written = units.filter(({ added }) => added.length > 0);
  if (reports.length === 0 || written.length === 0) return { untested, notes: [] };
  const coverage = await placeReports(reports, source, prefix);
  const { tested } = testedUnits(coverage, snapshotOf(code, null, null).functions);
  const testedOf = new Map(code.files.flatMap((file) => file.units).map((unit, i) => [unit, tested[i]!]));

  const unmeasured = new Set<string>();
  for (const unit of written) {
    const { path, added, after } = unit;
    const { absence, ran, lines: executable } = testedOf.get(after!)!;
    const unloaded = absence === "not in the coverage file";
    if (!unloaded && !coverage.records.has(path)) unmeasured.add(path);
    // A function's heading runs when its module loads, even if nothing calls it.
    const neverCalled = executable > 0 && ran === 0;
    const known = unloaded ? added : added.filter((line) => lineRan(coverage, path, line) !== undefined);
    const lines = known.filter((line) => unloaded || neverCalled || !lineRan(coverage, path, line));
    if (known.length > 0) untested.set(unit, { lines, executable: known.length, unloaded });
  }

  const made = Math.max(...reports.map(({ realPath }) => modified(realPath)));
  const paths = [...new Set(written.map(({ path }) => path))].filter((path) => !unmeasured.has(path));
  const newer = source.changes ? paths.filter((path) => modified(join(source.root, path)) > made) : [];
  const note = (names: readonly string[], words: (list: string) => string): string[] =>
    names.length > 0 ? [words(listNames(names, 3))] : [];
  const notes = [
    ...coverage.notes,
    ...note([...unmeasured], (list) => `Coverage says nothing of ${list}.`),
    ...note(
      newer,
      (list) => `The coverage is older than ${list}, so its lines may not match. Run the tests again.`,
    ),
  ];
  return { untested, notes };
}
