import { createHash } from "node:crypto";
import { groupBy } from "../../base/group.js";
import { sum } from "../../math/vector.js";
import { intoRuns, runsBeforeLast } from "../../tasks/into-runs.js";
import { runTasks, threadCount } from "../../tasks/run-tasks.js";
import type { RunnerOptions } from "../../tasks/task.js";
import type { Cache } from "../cache.js";
import { diffTask, versionsOf, type PackedDiffs } from "../diff/diff-task.js";
import type { Git } from "../git.js";
import { MAX_FILE_BYTES, sizesOf } from "../source-files.js";
import { pathOf, type FileChange } from "./list-changes.js";

/** Files that changed together, and how. With no diffs, they were all added or all deleted. */
export type Patch = { readonly files: readonly FileChange[]; readonly diffs: PackedDiffs | null };

export type DiffReader = Pick<RunnerOptions, "jobs" | "onProgress"> & {
  readonly repository: Git;
  readonly cache: Cache;
  /** Whether to read a patch that only adds files or only deletes them, which moves no line. */
  readonly countsLines?: boolean;
  /** When the other threads will be free, if they are parsing. */
  readonly helpComes?: Promise<unknown>;
};

/** A patch whose diffs are undefined until they are read. */
type Wanted = { readonly files: FileChange[]; readonly key: string; diffs: PackedDiffs | null | undefined };

/** A task holds the latest version of each of its files. */
const TASK_BYTES = { least: 2 * 2 ** 20, most: 12 * 2 ** 20 };
/** Less is not worth another thread. */
const THREAD_BYTES = 40 * 2 ** 20;

const needsDiff = (files: readonly FileChange[]): boolean =>
  files.some(({ before }) => before) && files.some(({ after }) => after);

const keyOf = (files: readonly FileChange[]): string =>
  createHash("sha1").update(JSON.stringify(files)).digest("base64");

/**
 * Compares the files of each patch. Those with a version that is too large are left out, and so are those with one
 * that a partial clone lacks, which `missing` names once for each time. `commits` hold every version.
 */
export async function readDiffs(
  { repository, cache, countsLines, helpComes, jobs, onProgress }: DiffReader,
  wanted: readonly FileChange[][],
  commits: readonly string[],
): Promise<{ patches: Patch[]; missing: string[] }> {
  const lookUp = (files: FileChange[]): Wanted => {
    const key = (countsLines ? files.length > 0 : needsDiff(files)) ? keyOf(files) : "";
    return { files, key, diffs: key ? cache.get<PackedDiffs>(key) : null };
  };
  const patches = wanted.map(lookUp);
  const { root, signal } = repository;
  const versions = versionsOf(patches.flatMap(({ files, diffs }) => (diffs === undefined ? files : [])));
  const distinct = [...new Map(versions.map((file) => [file.blob, file])).values()];
  const found = await sizesOf({ root, signal, commit: commits[0]! }, distinct, commits);
  const sizeOf = new Map(distinct.map(({ blob }, i) => [blob, found[i]]));

  const missing: string[] = [];
  const largest = (file: FileChange): number =>
    Math.max(...versionsOf([file]).map(({ blob }) => sizeOf.get(blob) ?? Infinity));
  for (const patch of patches) {
    if (patch.diffs !== undefined || patch.files.every((file) => largest(file) <= MAX_FILE_BYTES)) continue;
    missing.push(...patch.files.filter((file) => largest(file) === Infinity).map(pathOf));
    Object.assign(patch, lookUp(patch.files.filter((file) => largest(file) <= MAX_FILE_BYTES)));
  }

  // A merge often repeats the patch of a commit that it brings in.
  const unknown = groupBy(
    patches.filter(({ diffs }) => diffs === undefined),
    ({ key }) => key,
  );
  const sizes = new Map(unknown.map((copies) => [copies, sum(copies[0]!.files.map(largest))]));
  const runs = intoRuns(sizes, threadCount({ jobs }), TASK_BYTES);
  const inputs = runs.map((run) => ({
    root,
    commit: commits[0]!,
    patches: run.map(([patch]) => patch!.files),
  }));
  const helpUntil = runsBeforeLast(THREAD_BYTES, runs, sizes);
  const sharing = { startsOn: "the calling thread", helpComes, helpUntil } as const;
  const onResult = (results: readonly PackedDiffs[], task: number): void =>
    runs[task]!.forEach((copies, i) => {
      cache.set(copies[0]!.key, results[i]);
      for (const patch of copies) patch.diffs = results[i];
    });
  await runTasks(
    { kind: diffTask, label: "Reading history", inputs, sharing, onResult },
    { jobs, signal, onProgress },
  );
  return { patches: patches.map(({ files, diffs }) => ({ files, diffs: diffs ?? null })), missing };
}
