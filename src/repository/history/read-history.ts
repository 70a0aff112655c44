import type { RunnerOptions } from "../../tasks/task.js";
import type { Cache } from "../cache.js";
import { exclusionsByPath } from "../code/exclusions.js";
import { DAY, YEAR, type Commit, type Revision } from "../commit.js";
import { readGit } from "../git.js";
import type { Repository } from "../open-repository.js";
import type { FixRule } from "./fixes.js";
import { readChain, readCommits } from "./read-commits.js";
import { readDiffs, type Diffs } from "./read-diffs.js";

/** A run of commits, in the order of replay, and what each changed. */
export type History = Diffs & {
  readonly commits: readonly Commit[];
  /** For each commit, whether it is small enough to say something about the functions that it touches. */
  readonly counts: readonly boolean[];
};

/** Why there is no history to read. */
export type Gap = "shallow" | "partial";

export type Reader = Pick<RunnerOptions, "jobs" | "onProgress"> & {
  readonly repository: Repository;
  readonly cache: Cache;
  readonly isFix: FixRule;
};

/** A commit that changes more source files than this is a reformatting, a move or a release. */
const MAX_FILES = 10;

async function withChanges(reader: Reader, commits: readonly Commit[]): Promise<History | Gap> {
  const diffs = await readDiffs(reader.repository, commits, reader.cache, reader);
  if (!diffs) return "partial";
  const verdicts = new Map<string, boolean>();
  const isOwnCode = (path: string): boolean =>
    verdicts.get(path) ?? verdicts.set(path, exclusionsByPath(path).length === 0).get(path)!;
  const counts = diffs.changes.map(
    (files) =>
      files.length <= MAX_FILES ||
      files.filter(({ from, to }) => isOwnCode((to ?? from)!)).length <= MAX_FILES,
  );
  return { ...diffs, commits, counts };
}

/** The two years up to a revision, newest first. It reads nothing that the revision cannot reach. */
export async function readPast(reader: Reader, revision: Revision): Promise<History | Gap> {
  const { repository, isFix } = reader;
  const since = `--max-age=${Math.max(revision.time - 2 * YEAR, 0)}`;
  const commits = await readCommits(repository, revision.hash, [since], isFix);
  const oldest = commits.at(-1);
  if (repository.shallow && oldest?.parent === null) {
    const stored = await readGit(repository, ["cat-file", "commit", oldest.hash]);
    if (/^tree \w+\nparent /.test(stored)) return "shallow";
  }
  return withChanges(reader, commits);
}

/** The `days` after a revision on the way to `tip`, oldest first. */
export async function readFuture(
  reader: Reader,
  revision: Revision,
  tip: Revision,
  days: number,
): Promise<History | Gap> {
  const { repository, isFix } = reader;
  const chain = await readChain(repository, tip.hash);
  const last = chain.find(({ time }) => time <= revision.time + days * DAY) ?? revision;
  const onChain = chain.some(({ hash }) => hash === revision.hash);
  const limits = [...(onChain ? [] : ["--ancestry-path"]), `^${revision.hash}`];
  const [first, ...rest] = (await readCommits(repository, last.hash, limits, isFix)).reverse();
  if (!first) return withChanges(reader, []);
  // A revision on a side branch joins at its merge, whose own message describes that branch.
  const joined = first.parent === revision.hash ? first : { ...first, parent: revision.hash, isFix: false };
  return withChanges(reader, [joined, ...rest]);
}
