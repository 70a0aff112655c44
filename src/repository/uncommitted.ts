import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { realPath } from "../base/inputs.js";
import { isSourcePath } from "./code/languages.js";
import { orNull, readGit, type Git } from "./git.js";
import type { Repository } from "./open-repository.js";

/** Git pipes the files on disk through the filters that it is configured with, so each is emptied. Null if one cannot be. */
export async function withoutFilters<G extends Git>(git: G): Promise<G | null> {
  const listing = ["config", "-z", "--name-only", "--get-regexp", "^filter\\."];
  const keys = (await readGit(git, listing).catch(orNull))?.split("\0").slice(0, -1) ?? [];
  return keys.some((key) => /[=\uFFFD]/.test(key))
    ? null
    : { ...git, settings: keys.map((key) => `${key}=`) };
}

/** In a hook, `git commit -a` and `git commit PATH` name the index that they will commit. It may be another repository's. */
export async function indexOfHook(git: Git): Promise<string | undefined> {
  const named = process.env.GIT_INDEX_FILE;
  if (!named) return undefined;
  const index = resolve(git.root, named);
  const folder = (await readGit(git, ["rev-parse", "--absolute-git-dir"])).slice(0, -1);
  return existsSync(index) && realPath(dirname(index)) === realPath(folder) ? index : undefined;
}

/** How many source files differ from HEAD, or are new. Zero when that cannot be told safely. */
export async function countUncommitted(repository: Repository): Promise<number> {
  const git = repository.hasWorkTree && (await withoutFilters(repository));
  if (!git) return 0;
  const status = ["status", "--porcelain", "-z", "--no-renames", "-uall", "--ignore-submodules=all"];
  const entries = (await readGit(git, status).catch(orNull))?.split("\0") ?? [];
  return entries.filter((entry) => entry.startsWith(repository.prefix, 3) && isSourcePath(entry)).length;
}
