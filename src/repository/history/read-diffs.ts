import type { Cache } from "../cache.js";
import { TEST_NAMES } from "../code/exclusions.js";
import { EXTENSIONS } from "../code/languages.js";
import type { Commit } from "../commit.js";
import { GitError, linesOf, missingObjects, orNull, readGit, streamGit, type Git } from "../git.js";
import { threadCount } from "../../tasks/run-tasks.js";
import type { RunnerOptions } from "../../tasks/task.js";
import { COMMIT_MARK, DiffParser, type FileChange } from "./parse-diffs.js";

type Step = Pick<Commit, "hash" | "parent">;

export type Diffs = {
  /** For each step, the source files that it changed. */
  readonly changes: readonly (readonly FileChange[])[];
  /** The files that were left out because a partial clone lacks some of their versions. */
  readonly skipped: readonly string[];
};

const DIFF_TREE = ["diff-tree", "--stdin", "--root", "-r", "-z", "--raw"];

/** Plumbing ignores most of a user's settings, and these flags fix the rest. */
const PATCHES = [
  "-p -U0 --inter-hunk-context=0 -M -l1000 --irreversible-delete --diff-algorithm=myers --indent-heuristic",
  `--text --no-ext-diff --no-textconv --no-color --ignore-submodules=all --encoding=UTF-8 --format=${COMMIT_MARK}%H`,
].flatMap((flags) => flags.split(" "));

/** Tests are never ranked, and their patches can be half of git's work. */
const SOURCES = [
  ...EXTENSIONS.map((extension) => `*.${extension}`),
  ...TEST_NAMES.map((name) => `:(exclude)${name}`),
];

/** A git process reads at least this many commits. Each keeps up to 96 MB of unpacked objects. */
const FEWEST_STEPS = 200;
const MOST_PROCESSES = 6;

type Pace = Pick<RunnerOptions, "jobs" | "onProgress">;

/** With more files missing than this, a history is not worth reading. */
const MAX_SKIPPED = 20;

const keyOf = ({ hash, parent }: Step): string => (parent ? `${hash} ${parent}` : hash);

/** Counts the steps through `onDone`, as they are read. */
async function diffRun(
  git: Git,
  steps: readonly Step[],
  skipped: readonly string[],
  changes: Map<string, FileChange[]>,
  onDone: (steps: number) => void,
): Promise<void> {
  let done = 0;
  const parser = new DiffParser(({ hash, files }) => {
    changes.set(
      hash,
      files.map((file) => (file.from === null ? { ...file, hunks: [] } : file)),
    );
    // Git says nothing of a commit that changed no source file.
    const before = done;
    while (steps[done++]!.hash !== hash);
    onDone(done - before);
  });
  const args = [
    ...DIFF_TREE,
    ...PATCHES,
    "--",
    ...SOURCES,
    ...skipped.map((path) => `:(exclude,literal)${path}`),
  ];
  for await (const chunk of streamGit(git, args, { input: linesOf(steps.map(keyOf)) })) parser.write(chunk);
  parser.end();
  onDone(steps.length - done);
}

/** Git works on one core, so a long history is cut into runs, each with a process. Parsing gets the other half of the jobs. */
async function diffSteps(
  git: Git,
  steps: readonly Step[],
  skipped: readonly string[],
  pace: Pace,
): Promise<Map<string, FileChange[]>> {
  const changes = new Map<string, FileChange[]>();
  const processes = Math.min(Math.ceil(threadCount(pace) / 2), MOST_PROCESSES);
  const length = Math.max(FEWEST_STEPS, Math.ceil(steps.length / processes));
  let done = 0;
  const onDone = (more: number): void =>
    pace.onProgress?.({ label: "Reading history", done: (done += more), total: steps.length });
  const runs = Array.from({ length: Math.ceil(steps.length / length) }, (_, run) =>
    diffRun(git, steps.slice(run * length, (run + 1) * length), skipped, changes, onDone),
  );
  // After a failure, no process may be left running.
  await Promise.allSettled(runs);
  await Promise.all(runs);
  return changes;
}

/** The source files that have a missing version, or null if that is most of them or whole trees are missing. */
async function findIncomplete(git: Git, steps: readonly Step[]): Promise<string[] | null> {
  const missing = await missingObjects(
    git,
    steps.flatMap((step) => keyOf(step).split(" ")),
  );
  if (missing.size === 0) return [];
  const args = [...DIFF_TREE, "--no-commit-id", "--no-renames", "--", ...SOURCES];
  const listing = await readGit(git, args, { input: linesOf(steps.map(keyOf)) }).catch(orNull);
  if (listing === null) return null;
  const fields = listing.split("\0");
  const lacksBlob = (record: string): boolean => record.split(" ").some((word) => missing.has(word));
  const versions = fields.filter((_, i) => i % 2 === 1 && lacksBlob(fields[i - 1]!));
  const paths = [...new Set(versions)];
  return paths.length > MAX_SKIPPED || versions.length > fields.length / 4 ? null : paths;
}

/** What each step changed, or null if a partial clone lacks too much to tell. */
export async function readDiffs(
  git: Git,
  steps: readonly Step[],
  cache: Cache,
  pace: Pace = {},
): Promise<Diffs | null> {
  const cached = steps.map((step) => cache.get<FileChange[]>(keyOf(step)));
  const unknown = steps.filter((_, i) => !cached[i]);
  let skipped: string[] | null = [];
  let fresh: Map<string, FileChange[]>;
  try {
    fresh = await diffSteps(git, unknown, [], pace);
    for (const step of unknown) cache.set(keyOf(step), fresh.get(step.hash) ?? []);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    skipped = await findIncomplete(git, unknown);
    if (skipped === null) return null;
    if (skipped.length === 0) throw error;
    fresh = await diffSteps(git, unknown, skipped, pace);
  }
  return { changes: steps.map(({ hash }, i) => cached[i] ?? fresh.get(hash) ?? []), skipped };
}
