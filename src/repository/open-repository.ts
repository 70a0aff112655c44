import { realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { InputError } from "../base/errors.js";
import type { Revision } from "./commit.js";
import { nameAt } from "./forge.js";
import { GitError, checkGitVersion, orNull, readGit, type Git } from "./git.js";
import { readRemotes } from "./remotes.js";

export type Repository = Git & {
  /** What people call it: its folder's name, unless that says nothing. */
  readonly name: string;
  /** Mined tables go by this, also where it says nothing. */
  readonly folderName: string;
  /** The subfolder that was asked for, ending in a slash, or empty. */
  readonly prefix: string;
  readonly hasWorkTree: boolean;
  readonly shallow: boolean;
};

/** The absolute path of a folder that exists. */
export function requireFolder(path: string): string {
  let isFolder: boolean;
  try {
    isFolder = statSync(path).isDirectory();
  } catch (cause) {
    throw new InputError(`There is no folder ${path}.`, { cause });
  }
  if (!isFolder) throw new InputError(`${path} is a file. Give a repository or a folder.`);
  return resolve(path);
}

/** Mirrors, CI jobs and containers give these names to any repository. */
const NAMELESS = /^(repo|repository|\.bare|)$/i;

/** A folder with no name of its own takes its remote's or, failing that, its parent's. */
async function nameOf(git: Git, folder: string): Promise<string> {
  const names = folder.split(sep).map((part) => part.replace(/\.git$/, ""));
  if (basename(folder) === ".git") names.pop();
  if (NAMELESS.test(names.at(-1)!)) names.push((await readRemotes(git)).map(nameAt).find(Boolean) ?? "");
  return names.findLast((name) => !NAMELESS.test(name)) ?? basename(folder);
}

/** Finds the repository that holds a folder, or null if there is none. */
export async function openRepository(path: string, signal?: AbortSignal): Promise<Repository | null> {
  const folder = requireFolder(path);
  const questions = ["--is-inside-work-tree", "--is-shallow-repository", "--show-prefix"];
  const git = { root: folder, signal };
  // Asked side by side, so that the check costs no time. A plain folder needs no particular git.
  const [opened, checked] = await Promise.allSettled([
    readGit(git, ["rev-parse", ...questions]),
    checkGitVersion(git),
  ]);
  if (opened.status === "rejected") {
    const error: unknown = opened.reason;
    if (!(error instanceof GitError)) throw error;
    if (/^not a git repository/i.test(error.reason)) return null;
    const hint = error.reason.includes("ownership")
      ? " If you trust it, add it to git's safe.directory."
      : "";
    throw new InputError(`git cannot open ${path}: ${error.reason}.${hint}`, { cause: error });
  }
  if (checked.status === "rejected") throw checked.reason;
  const [inWorkTree, shallow, ...rest] = opened.value.split("\n");
  const prefix = rest.slice(0, -1).join("\n");
  const root = join(realpathSync.native(folder), prefix.replace(/[^/]+/g, ".."));
  const folderName = basename(basename(folder) === ".git" ? dirname(folder) : folder).replace(/\.git$/, "");
  const name = prefix ? folderName : await nameOf(git, folder);
  return {
    root,
    signal,
    name,
    folderName,
    prefix,
    hasWorkTree: inWorkTree === "true",
    shallow: shallow === "true",
  };
}

/** The commit that `rev` names, or null. */
export async function findRevision(git: Git, rev: string): Promise<Revision | null> {
  if (/^[-^]|[\0\n]/.test(rev)) return null;
  // Two steps, because a suffix would change the meaning of a search such as ":/fix".
  const object = await readGit(git, ["rev-parse", "--verify", "--quiet", rev]).catch(orNull);
  if (object === null) return null;
  const args = ["rev-list", "--max-count=1", "--timestamp", `${object.trim()}^{commit}`, "--"];
  const [time, hash] = (await readGit(git, args).catch(orNull))?.trim().split(" ") ?? [];
  return hash ? { hash, time: Number(time) } : null;
}

export async function requireRevision(repository: Repository, rev: string): Promise<Revision> {
  const revision = await findRevision(repository, rev);
  if (revision) return revision;
  if (rev === "HEAD") throw new InputError(`${repository.name} has no commits.`);
  const hint = repository.shallow ? ' It is a shallow clone: try "git fetch --unshallow".' : "";
  throw new InputError(`${repository.name} has no commit ${JSON.stringify(rev)}.${hint}`);
}
