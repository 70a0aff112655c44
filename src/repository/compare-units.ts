import type { FileUnits, Unit } from "./code/find-functions.js";
import type { Exclusion } from "./exclusion.js";
import { pathOf, type FileChange } from "./history/list-changes.js";
import type { Code } from "./measure-files.js";

/** A unit before and after. A side is null where it does not exist. */
export type UnitChange = {
  readonly file: FileChange;
  readonly before: Unit | null;
  readonly after: Unit | null;
};

/** How the code of two trees differs, by its tokens. */
export type CodeChange = {
  /** The changed files that are read. A side that is not read is null. */
  readonly files: readonly FileChange[];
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
export const nameOf = ({ name }: Unit): string => name.replace(/ #\d+$/, "");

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
): Omit<CodeChange, "files" | "unread"> {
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

type Named = { readonly path: string } | null;

/** Compares the changed files of two measured trees. */
export function compareCode(
  before: Code,
  after: Code,
  changes: readonly { readonly before: Named; readonly after: Named }[],
): CodeChange {
  const [olds, news] = [before, after].map(({ files, excluded }) => ({
    files: new Map<string | undefined, Code["files"][number]>(files.map((file) => [file.path, file])),
    reasons: new Map<string | undefined, string>(
      excluded.flatMap(({ path, name, reason }) => (name === undefined ? [[path, reason]] : [])),
    ),
  }));
  const unread: Exclusion[] = [];
  const files = changes.flatMap((change) => {
    const [from, to] = [change.before?.path, change.after?.path];
    const [old, now] = [olds!.files.get(from), news!.files.get(to)];
    // The units of a file that can no longer be read are not known to be gone.
    const reason =
      news!.reasons.get(to) ?? ((now ?? old) ? undefined : (olds!.reasons.get(from) ?? NOT_SOURCE));
    if (reason) {
      unread.push({ path: (to ?? from)!, reason });
      return [];
    }
    const [earlier, later] = [old, now].map((file) => (file ? { path: file.path, blob: file.blob } : null));
    return [{ file: { before: earlier!, after: later! }, before: old, after: now }];
  });
  return { ...compareUnits(files), files: files.map(({ file }) => file), unread };
}
