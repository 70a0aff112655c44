import { basename } from "node:path";
import { InputError } from "../base/errors.js";
import { count, listNames } from "../base/text.js";
import { openCache } from "../repository/cache.js";
import { LANGUAGE_NAMES } from "../repository/code/languages.js";
import type { Revision } from "../repository/commit.js";
import { GitMissingError, orNull, readGit } from "../repository/git.js";
import { measureFiles } from "../repository/measure-files.js";
import {
  findRevision,
  openRepository,
  requireFolder,
  requireRevision,
  type Repository,
} from "../repository/open-repository.js";
import { countUncommitted } from "../repository/uncommitted.js";
import { readerOf, type RepositoryOptions, type RepositoryReader } from "./read-options.js";
import { changeNotes, compareWith, findBase } from "./since.js";
import { snapshotOf, takeSnapshot, wordingNotes } from "./snapshot.js";
import type { Snapshot } from "./tracked.js";

type SubjectOptions = RepositoryOptions & {
  readonly repo: string;
  readonly rev?: string;
  readonly since?: string;
};

export type Subject = {
  readonly name: string;
  readonly repository: Repository | null;
  readonly reader?: RepositoryReader;
  readonly snapshot: Snapshot;
  /** With `since`: a changed line of each function, or 0 if it has none. */
  readonly changedLines?: readonly number[];
  readonly notes: readonly string[];
};

const FEW_FUNCTIONS = 20;
const FEW_FIXES = 10;

async function measureFolder(path: string, why: string, options: SubjectOptions): Promise<Subject> {
  if (options.since !== undefined || (options.rev ?? "HEAD") !== "HEAD") {
    throw new InputError(`${why}, so --rev and --since have nothing to name.`);
  }
  const root = requireFolder(path);
  const cache = openCache(basename(root), options.cache ?? true);
  const code = await measureFiles({ root, commit: null }, "", cache, options);
  await cache.save();
  const notes = [`${why}, so the files on disk were read, with no history.`];
  return { name: basename(root), repository: null, snapshot: snapshotOf(code, null, null), notes };
}

async function measureCommit(
  repository: Repository,
  revision: Revision,
  options: SubjectOptions,
): Promise<Subject> {
  const { rev = "HEAD", since } = options;
  const reader = readerOf(repository, options);
  const base = since === undefined ? undefined : await findBase(repository, revision, since);
  const [snapshot, uncommitted] = await Promise.all([
    takeSnapshot(reader, revision.hash, options),
    countUncommitted(repository),
  ]);
  const change = base === undefined ? undefined : await compareWith(reader, base, snapshot, options);
  await reader.cache.save();
  const notes = [...(change ? changeNotes(change, since!) : []), ...reader.bugNotes()];
  if (uncommitted > 0) {
    notes.push(
      `The uncommitted changes in ${count(uncommitted, "source file")} were not read: this is the commit at ${rev}.`,
    );
  }
  return { name: repository.name, repository, reader, snapshot, changedLines: change?.lines, notes };
}

/** Measures a commit or, where there is none to read, the files on disk. */
export async function measureSubject(options: SubjectOptions): Promise<Subject> {
  const { repo, rev = "HEAD", signal } = options;
  let repository: Repository | null;
  try {
    repository = await openRepository(repo, signal);
  } catch (error) {
    if (error instanceof GitMissingError) return measureFolder(repo, "git is not installed", options);
    throw error;
  }
  if (!repository) return measureFolder(repo, `${repo} is not a git repository`, options);
  const canReadDisk = rev === "HEAD" && repository.hasWorkTree;
  const revision = await (canReadDisk ? findRevision(repository, rev) : requireRevision(repository, rev));
  if (!revision) return measureFolder(repo, `${repo} has no commits`, options);
  const question = ["rev-parse", "--verify", "--quiet", `${revision.hash}:${repository.prefix}`];
  if (repository.prefix && (await readGit(repository, question).catch(orNull)) === null) {
    if (canReadDisk) return measureFolder(repo, `${repo} is not committed`, options);
    throw new InputError(`There is no folder ${repository.prefix} at ${rev}.`);
  }
  return measureCommit(repository, revision, options);
}

export function evidenceNotes(snapshot: Snapshot, options: SubjectOptions): string[] {
  const { functions, hasHistory } = snapshot;
  if (functions.length === 0) {
    return [`Found no function in ${listNames(LANGUAGE_NAMES, Infinity, "or")}.`];
  }
  const notes: string[] = [];
  if (functions.length < FEW_FUNCTIONS) {
    notes.push(
      `The evidence is thin: there ${functions.length === 1 ? "is" : "are"} only ${count(functions.length, "function")} to compare.`,
    );
  }
  const fixes = new Set(functions.flatMap(({ edits }) => edits.filter(({ isFix }) => isFix))).size;
  if (hasHistory && fixes < FEW_FIXES) {
    notes.push(`The evidence is thin: ${count(fixes, "fix", "fixes")} touched these functions in two years.`);
  }
  return [...notes, ...wordingNotes(snapshot, options)];
}
