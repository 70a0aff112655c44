import { createHash } from "node:crypto";
import { groupBy } from "../../base/group.js";
import { sum } from "../../math/vector.js";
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
};

/** Each task starts a git process, and holds its versions in memory. */
const LEAST_TASK_BYTES = 4 * 2 ** 20;
const MOST_TASK_BYTES = 24 * 2 ** 20;

const needsDiff = (files: readonly FileChange[]): boolean =>
  files.some(({ before }) => before) && files.some(({ after }) => after);

const keyOf = (files: readonly FileChange[]): string =>
  createHash("sha1").update(JSON.stringify(files)).digest("base64");

/** Runs of patches. One version serves two patches of a run, so runs are long, and shrink so that threads end together. */
function intoRuns(
  patches: readonly FileChange[][],
  sizes: readonly number[],
  threads: number,
): FileChange[][][] {
  const runs: FileChange[][][] = [];
  let [room, remaining] = [0, sum(sizes)];
  patches.forEach((files, i) => {
    if (room <= 0) {
      runs.push([]);
      room = Math.max(LEAST_TASK_BYTES, Math.min(MOST_TASK_BYTES, remaining / (2 * threads)));
    }
    runs.at(-1)!.push(files);
    room -= sizes[i]!;
    remaining -= sizes[i]!;
  });
  return runs;
}

/**
 * Compares the files of each patch. Those with a version that is too large are left out, and so are those with one
 * that a partial clone lacks, which `missing` names once for each time. `commits` hold every version.
 */
export async function readDiffs(
  { repository, cache, countsLines, jobs, onProgress }: DiffReader,
  wanted: readonly FileChange[][],
  commits: readonly string[],
): Promise<{ patches: Patch[]; missing: string[] }> {
  const lookUp = (files: FileChange[]): { files: FileChange[]; diffs: PackedDiffs | null | undefined } => ({
    files,
    diffs: (countsLines ? files.length > 0 : needsDiff(files)) ? cache.get<PackedDiffs>(keyOf(files)) : null,
  });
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
    ({ files }) => keyOf(files),
  );
  const toRead = unknown.map(([patch]) => patch!.files);
  const sizes = toRead.map((files) => sum(files.map(largest)));
  const runs = intoRuns(toRead, sizes, threadCount({ jobs }));
  const inputs = runs.map((run) => ({ root, commit: commits[0]!, patches: run }));
  const small = sum(sizes) < 2 * LEAST_TASK_BYTES;
  const results = await runTasks(
    { kind: diffTask, label: "Reading history", inputs, small },
    { jobs, signal, onProgress },
  );
  results.flat().forEach((diffs, i) => {
    cache.set(keyOf(toRead[i]!), diffs);
    for (const patch of unknown[i]!) patch.diffs = diffs;
  });
  return { patches: patches as Patch[], missing };
}
