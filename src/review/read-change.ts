// A change as the review sees it: its files, how their code differs, and the past of what it touches.
import { InputError } from "../base/errors.js";
import type { RepositoryOptions } from "../mining/read-options.js";
import { listChange } from "../mining/since.js";
import { snapshotOf, takeSnapshot } from "../mining/snapshot.js";
import type { Snapshot } from "../mining/tracked.js";
import { compareCode, type CodeChange } from "../repository/compare-units.js";
import { diffTask } from "../repository/diff/diff-task.js";
import type { FileDiff } from "../repository/diff/diff.js";
import type { Git } from "../repository/git.js";
import type { FileChange } from "../repository/history/list-changes.js";
import type { HistoryReader } from "../repository/history/read-history.js";
import { measureFiles, type Code } from "../repository/measure-files.js";
import type { Source } from "../repository/source-files.js";
import { indexOfHook, withoutFilters } from "../repository/uncommitted.js";
import type { Hunk } from "../repository/change/hunks.js";
import type { Work } from "../repository/change/list-work.js";
import { hunksOf } from "../repository/change/unit-lines.js";
import { runTasks } from "../tasks/run-tasks.js";
import type { Range } from "./find-range.js";

/** A changed file that is read on each side where it exists. */
export type ReadFile = FileChange & { readonly hunks: readonly Hunk[]; readonly diff: FileDiff };

export type ReadChange = {
  /** The changed files as they were, with their history. */
  readonly past: Snapshot;
  /** The code as the change leaves it, and where that is. */
  readonly code: Code;
  readonly source: Source;
  readonly compared: CodeChange;
  /** For each of the compared files. */
  readonly files: ReadonlyMap<FileChange, ReadFile>;
};

/** A range's files, and a git that compares as their listing did. */
type OpenWork = Work & { readonly git: Git };

export async function openWork(repository: Git, range: Range): Promise<OpenWork> {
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
  return { ...(await listChange(git, range)), git };
}

/** How the lines of the compared files changed, both as git sees it and token by token. */
export async function readLines(
  work: OpenWork,
  from: string,
  compared: CodeChange,
): Promise<ReadChange["files"]> {
  const { root, signal } = work.git;
  const inputs = [{ root, commit: from, patches: [compared.files] }];
  const [packed] = (
    await runTasks({ kind: diffTask, label: "Comparing", inputs, small: true }, { signal })
  )[0]!;
  const diffs = JSON.parse(packed!.json) as FileDiff[];
  const hunks = await hunksOf(work.git, compared.files, work.files);
  return new Map(
    compared.files.map((file, i) => [file, { ...file, hunks: hunks.get(file)!, diff: diffs[i]! }]),
  );
}

export async function readChange(
  reader: HistoryReader,
  range: Range,
  work: OpenWork,
  options: RepositoryOptions,
): Promise<ReadChange> {
  const { repository, cache } = reader;
  const { prefix } = repository;
  const start = { ...repository, commit: range.from };
  const past = range.base
    ? await takeSnapshot(
        reader,
        range.base,
        options,
        new Set(work.files.flatMap(({ before }) => before?.path ?? [])),
      )
    : snapshotOf(await measureFiles(start, prefix, cache, options), null, null);
  const source = range.revision
    ? { ...start, commit: range.revision.hash }
    : { ...start, changes: work.files };
  const code = await measureFiles(source, prefix, cache, options);
  const compared = compareCode(past, code, work.files);
  return { past, code, source, compared, files: await readLines(work, range.from, compared) };
}
