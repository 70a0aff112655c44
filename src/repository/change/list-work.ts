// Which files differ between a commit and a later commit, the index or the working tree.
import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { readGit, type Git } from "../git.js";
import type { Entry } from "../source-files.js";
import { readHunks, type Hunk } from "./hunks.js";
import { pairMoves } from "./pair-moves.js";

/** The two sides of a change. `from` is a commit or the empty tree. */
export type Ends = { readonly from: string; readonly to: "disk" | "index" | { readonly commit: string } };

export type WorkFile = {
  /** A side is null where the file does not exist. */
  readonly before: Entry | null;
  readonly after: Entry | null;
  /** Null where git has not compared the two: the file is untracked, or git takes it for binary. */
  readonly hunks: readonly Hunk[] | null;
};

export type Work = {
  readonly files: readonly WorkFile[];
  /** The files that a merge left unresolved. The index holds no one version of them. */
  readonly conflicts: readonly string[];
};

const RECORD = /:(\d+) (\d+) (\w+) (\w+) (?:R\d*\0([^\0]*)|[A-Z]\d*)\0([^\0]*)\0/gy;

/** Git would run `status` in a submodule to see whether it is dirty, and with it that one's filters. */
const COMPARE = ["-r", "-M", "-l1000", "--ignore-submodules=dirty"];

function comparisonOf({ from, to }: Ends): string[] {
  if (typeof to === "object") return ["diff-tree", ...COMPARE, from, to.commit];
  return [
    "diff-index",
    ...COMPARE,
    ...(to === "index" ? ["--cached", "--ita-invisible-in-index"] : []),
    from,
  ];
}

const entryOf = (path: string, mode: string, blob: string | null): Entry | null =>
  Number(mode) === 0 ? null : { path, mode, blob };

const pathsIn = (output: string): string[] => output.split("\0").slice(0, -1);

async function listUntracked(git: Git): Promise<Entry[]> {
  return pathsIn(await readGit(git, ["ls-files", "-z", "--others", "--exclude-standard"])).map((path) => {
    if (path.endsWith("/")) return { path: path.slice(0, -1), mode: "160000", blob: null };
    const stats = lstatSync(join(git.root, path), { throwIfNoEntry: false });
    const mode = stats?.isSymbolicLink() ? "120000" : stats && stats.mode & 0o100 ? "100755" : "100644";
    return { path, mode, blob: null };
  });
}

async function listConflicts(git: Git): Promise<string[]> {
  const stages = pathsIn(await readGit(git, ["ls-files", "-z", "--unmerged"]));
  return [...new Set(stages.map((stage) => stage.slice(stage.indexOf("\t") + 1)))];
}

/** Plumbing alone is used, since `git diff` and `git status` may rewrite the index. */
export async function listWork(git: Git, ends: Ends): Promise<Work> {
  const comparison = comparisonOf(ends);
  const [records, patches, untracked, conflicts] = await Promise.all([
    readGit(git, [...comparison, "--raw", "-z", "--"]),
    readHunks(git, comparison),
    ends.to === "disk" ? listUntracked(git) : [],
    typeof ends.to === "object" ? [] : listConflicts(git),
  ]);
  const unresolved = new Set(conflicts);
  const tracked = [...records.matchAll(RECORD)].flatMap(([, oldMode, mode, oldBlob, blob, oldPath, path]) => {
    const hunks = patches.get(`a/${oldPath ?? path} b/${path}`);
    // While it looks for renames, git names files on disk by hashes that it has not stored. A sparse checkout lacks others.
    const isUnhashed = /^0+$/.test(blob!);
    const isOnDisk = isUnhashed || (ends.to === "disk" && existsSync(join(git.root, path!)));
    const before = entryOf(oldPath ?? path!, oldMode!, oldBlob!);
    const conflicted = unresolved.has(path!);
    const entry = entryOf(path!, mode!, isOnDisk ? null : blob!);
    const after = entry && { ...entry, conflicted };
    // A file that was only touched has a record, but no patch.
    const isSame = hunks === undefined && oldMode === mode && isUnhashed;
    return isSame || (conflicted && ends.to === "index") ? [] : [{ before, after, hunks: hunks ?? null }];
  });
  return { files: await pairMoves({ ...git, commit: ends.from }, tracked, untracked), conflicts };
}
