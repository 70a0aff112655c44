// A change as the review sees it: its files, how their code differs, and the past of what it touches.
import { InputError } from "../base/errors.js";
import type { RepositoryOptions } from "../mining/read-options.js";
import { GAPS, snapshotOf, takeSnapshot } from "../mining/snapshot.js";
import type { Snapshot } from "../mining/tracked.js";
import { compareCode, type CodeChange } from "../repository/compare-units.js";
import { diffTask } from "../repository/diff/diff-task.js";
import type { FileDiff } from "../repository/diff/diff.js";
import { GitError, type Git } from "../repository/git.js";
import { pathOf, type FileChange } from "../repository/history/list-changes.js";
import type { HistoryReader } from "../repository/history/read-history.js";
import { measureFiles, type Code } from "../repository/measure-files.js";
import type { Source } from "../repository/source-files.js";
import { indexOfHook, withoutFilters } from "../repository/uncommitted.js";
import { hunksBetween, type Hunk } from "../repository/work/hunks.js";
import { listWork, type Work, type WorkFile } from "../repository/work/list-work.js";
import { runTasks } from "../tasks/run-tasks.js";
import type { Range } from "./find-range.js";

/** A changed file that is read on each side where it exists. */
export type ReadFile = FileChange & { readonly hunks: readonly Hunk[]; readonly diff: FileDiff };

export type ReadChange = {
  /** The code that the change starts from, with its history. */
  readonly past: Snapshot;
  /** The code as the change leaves it, and where that is. */
  readonly code: Code;
  readonly source: Source;
  readonly compared: CodeChange;
  /** For each of the compared files. */
  readonly files: ReadonlyMap<FileChange, ReadFile>;
};

/** Lists a range's files. The git that it gives compares as the listing did. */
export async function openWork(repository: Git, range: Range): Promise<Work & { readonly git: Git }> {
  const [safe, index] = await Promise.all([
    range.to === "disk" ? withoutFilters(repository) : repository,
    range.revision ? undefined : indexOfHook(repository),
  ]);
  if (!safe) {
    throw new InputError(
      'The name of a git filter holds "=" or is not UTF-8, so the filter cannot be kept from running. Use --staged.',
    );
  }
  const git = { ...safe, index };
  try {
    return { ...(await listWork(git, range)), git };
  } catch (error) {
    if (error instanceof GitError && /promisor|lazy fetch|unable to read/.test(error.reason))
      throw new InputError(`Cannot read ${range.subject}. ${GAPS.partial}`, { cause: error });
    throw error;
  }
}

const WHOLE = 2 ** 30;

async function hunksOf(git: Git, { before, after }: FileChange, listed: WorkFile): Promise<readonly Hunk[]> {
  if (before && after) return listed.hunks ?? hunksBetween(git, before, after);
  return before ? [[1, WHOLE, 0, 0]] : (listed.hunks ?? [[0, 0, 1, WHOLE]]);
}

export async function readChange(
  reader: HistoryReader,
  range: Range,
  work: Work & { readonly git: Git },
  options: RepositoryOptions,
): Promise<ReadChange> {
  const { repository, cache } = reader;
  const { root, prefix, signal } = repository;
  const start = { ...repository, commit: range.from };
  const past = range.base
    ? await takeSnapshot(reader, range.base, options)
    : snapshotOf(await measureFiles(start, prefix, cache, options), null, null);
  const source = range.revision
    ? { ...start, commit: range.revision.hash }
    : { ...start, changes: work.files };
  const code = await measureFiles(source, prefix, cache, options);
  const compared = compareCode(past, code, work.files);

  const inputs = [{ root, commit: range.from, patches: [compared.files] }];
  const [packed] = (
    await runTasks({ kind: diffTask, label: "Comparing", inputs, small: true }, { signal })
  )[0]!;
  const diffs = JSON.parse(packed!.json) as FileDiff[];
  const listed = new Map(work.files.map((file) => [file.before?.path, file]));
  for (const file of work.files) listed.set(file.after?.path, file);
  const files = new Map<FileChange, ReadFile>();
  for (const [i, file] of compared.files.entries()) {
    const hunks = await hunksOf(work.git, file, listed.get(pathOf(file))!);
    files.set(file, { ...file, hunks, diff: diffs[i]! });
  }
  return { past, code, source, compared, files };
}
