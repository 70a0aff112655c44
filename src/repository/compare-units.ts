import type { RunnerOptions } from "../tasks/task.js";
import type { Cache } from "./cache.js";
import { exclusionsByPath } from "./code/exclusions.js";
import type { FileUnits, Unit } from "./code/find-functions.js";
import { isSourcePath } from "./code/languages.js";
import type { Exclusion } from "./exclusion.js";
import { pathOf, type FileChange } from "./history/list-changes.js";
import { measureVersions, type Code } from "./measure-files.js";
import type { Source } from "./source-files.js";

/** A unit before and after. A side is null where it does not exist. */
export type UnitChange = {
  readonly file: FileChange;
  readonly before: Unit | null;
  readonly after: Unit | null;
};

/** How the code of two trees differs, by its tokens. */
export type CodeChange = {
  readonly units: readonly UnitChange[];
  /** The units that went to another file as they were. */
  readonly moved: readonly UnitChange[];
  /** The files in which code outside any unit changed, or units changed places. */
  readonly outside: readonly string[];
  /** The changed files that are not read. */
  readonly unread: readonly Exclusion[];
};

export const NOT_SOURCE = "not source code";

type Placed = { readonly file: FileChange; readonly unit: Unit };

/** A new callback may renumber those of the same name. */
const nameOf = ({ name }: Unit): string => name.replace(/ #\d+$/, "");

/** Takes out of both sets the pairs that have the same key, in order. */
function takePairs(
  before: Set<Placed>,
  after: Set<Placed>,
  keyOf: (placed: Placed) => string,
): [Placed, Placed][] {
  const waiting = new Map<string, Placed[]>();
  for (const old of [...before].reverse()) {
    if (!waiting.get(keyOf(old))?.push(old)) waiting.set(keyOf(old), [old]);
  }
  return [...after].flatMap((now): [Placed, Placed][] => {
    const old = waiting.get(keyOf(now))?.pop();
    return old && before.delete(old) && after.delete(now) ? [[old, now]] : [];
  });
}

/** Pairs the units of changed files by their names, and compares their digests. */
export function compareUnits(
  files: readonly { readonly file: FileChange; readonly before?: FileUnits; readonly after?: FileUnits }[],
): Omit<CodeChange, "unread"> {
  const unitsOn = (side: "before" | "after"): Set<Placed> =>
    new Set(files.flatMap((each) => each[side]?.units.map((unit) => ({ file: each.file, unit })) ?? []));
  const [before, after] = [unitsOn("before"), unitsOn("after")];
  const same = takePairs(
    before,
    after,
    ({ file, unit }) => `${pathOf(file)}\0${nameOf(unit)}\0${unit.digest}`,
  );
  const changed = takePairs(before, after, ({ file, unit }) => `${pathOf(file)}\0${nameOf(unit)}`);
  const moved = takePairs(before, after, ({ unit }) => `${nameOf(unit)}\0${unit.digest}`);
  const reordered = new Set(
    same
      .filter(
        ([old, { file }], i) =>
          same[i - 1]?.[1].file === file && same[i - 1]![0].unit.startLine > old.unit.startLine,
      )
      .map(([, { file }]) => file),
  );
  const isRewritten = (each: (typeof files)[number]): boolean =>
    each.before && each.after
      ? each.before.digest !== each.after.digest
      : (each.before ?? each.after)?.units.length === 0;
  const toChange = ([old, now]: [Placed, Placed]): UnitChange => ({
    file: now.file,
    before: old.unit,
    after: now.unit,
  });
  return {
    units: [
      ...changed.map(toChange),
      ...[...after].map(({ file, unit }) => ({ file, before: null, after: unit })),
      ...[...before].map(({ file, unit }) => ({ file, before: unit, after: null })),
    ],
    moved: moved.map(toChange),
    outside: files
      .filter((each) => isRewritten(each) || reordered.has(each.file))
      .map(({ file }) => pathOf(file)),
  };
}

/** Parses the versions that changed files had in `base`, and compares them with the measured `code`. */
export async function compareCode(
  base: Source,
  changes: readonly FileChange[],
  code: Code,
  cache: Cache,
  runner: RunnerOptions,
): Promise<CodeChange> {
  const measured = new Map<string | undefined, FileUnits>(code.files.map((file) => [file.path, file]));
  const reasons = new Map(code.excluded.map(({ path, reason }) => [path, reason]));
  const reasonFor = (path: string): string | undefined =>
    measured.has(path)
      ? undefined
      : (reasons.get(path) ?? (isSourcePath(path) ? exclusionsByPath(path)[0] : NOT_SOURCE));
  const olds = changes.flatMap(({ before, after }) => {
    const isRead =
      before && isSourcePath(before.path) && (measured.has(after?.path) || !reasonFor(before.path));
    return isRead ? [{ ...before, handwritten: measured.has(after?.path) }] : [];
  });
  const earlier = new Map(
    [...(await measureVersions(base, olds, cache, runner))].map(([{ path }, units]) => [path, units]),
  );
  const unread: Exclusion[] = [];
  const files = changes.map((file) => {
    const old = file.before ? earlier.get(file.before.path) : undefined;
    const reason = reasonFor(pathOf(file)) ?? (typeof old === "string" ? old : undefined);
    if (reason) unread.push({ path: pathOf(file), reason });
    // The units of a file that can no longer be read are not known to be gone.
    const isComparable = typeof old === "object" && !reasons.has(pathOf(file));
    return { file, before: isComparable ? old : undefined, after: measured.get(file.after?.path) };
  });
  return { ...compareUnits(files), unread };
}
