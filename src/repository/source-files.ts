import { createHash } from "node:crypto";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { exclusionsByPath } from "./code/exclusions.js";
import { isSourcePath } from "./code/languages.js";
import { otherLanguageOf } from "./code/other-languages.js";
import type { Exclusion } from "./exclusion.js";
import { GitError, linesOf, missingObjects, readGit, readGitBytes, type Git } from "./git.js";

export type SourceFile = {
  readonly path: string;
  /** The hash of its bytes. It is empty for a file on disk that is too large to open. */
  readonly blob: string;
};

/** The files of a commit or, if `commit` is null, of the folder at `root` as it is on disk. */
export type Source = Git & { readonly commit: string | null };

export type Listing = {
  /** Source files in any language, programs with no ending and `.gitattributes` files, by path. */
  readonly files: readonly SourceFile[];
  readonly excluded: readonly Exclusion[];
};

export const MAX_FILE_BYTES: number = 2 * 2 ** 20;
/** Up to this size a file is still opened, to see whether it is source code at all. */
export const MAX_OPENED_BYTES: number = 32 * 2 ** 20;
export const TOO_LARGE = "larger than 2 MB";

export const isAttributesPath = (path: string): boolean => /(^|\/)\.gitattributes$/.test(path);

export const UNREADABLE = "unreadable";

const isWanted = (path: string): boolean =>
  isSourcePath(path) || isAttributesPath(path) || otherLanguageOf(path) !== undefined;

export const hasNoEnding = (path: string): boolean => !path.includes(".", path.lastIndexOf("/") + 1);

async function listCommit(git: Git, commit: string): Promise<Listing> {
  const files: SourceFile[] = [];
  const excluded: Exclusion[] = [];
  for (const entry of (await readGit(git, ["ls-tree", "-r", "-z", "--full-tree", commit])).split("\0")) {
    const tab = entry.indexOf("\t");
    const path = entry.slice(tab + 1);
    if (entry.startsWith("160000")) excluded.push({ path, reason: "submodule" });
    else if (!isWanted(path) && !(entry.startsWith("100755") && hasNoEnding(path))) continue;
    else if (entry.startsWith("120000")) excluded.push({ path, reason: "symbolic link" });
    else files.push({ path, blob: entry.slice("100644 blob ".length, tab) });
  }
  return { files, excluded };
}

function onDisk(root: string, path: string): SourceFile {
  if (statSync(join(root, path)).size > MAX_OPENED_BYTES) return { path, blob: "" };
  return {
    path,
    blob: createHash("sha1")
      .update(readFileSync(join(root, path)))
      .digest("hex"),
  };
}

function listFolder(root: string): Listing {
  const files: SourceFile[] = [];
  const excluded: Exclusion[] = [];
  const visit = (folder: string): void => {
    const entries = readdirSync(join(root, folder), { withFileTypes: true });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = folder + entry.name;
      const exclude = (reason: string): unknown => excluded.push({ path, reason });
      try {
        if (entry.isDirectory()) {
          // Installed packages can outnumber a project's own files a thousand times.
          if (/^(node_modules|\.?venv)$/.test(entry.name)) exclude(exclusionsByPath(`${path}/`)[0]!);
          else if (entry.name !== ".git") visit(`${path}/`);
        } else if (!isWanted(path)) {
          const isProgram = entry.isFile() && hasNoEnding(path) && statSync(join(root, path)).mode & 0o100;
          if (isProgram) files.push(onDisk(root, path));
        } else if (!entry.isFile()) exclude(entry.isSymbolicLink() ? "symbolic link" : UNREADABLE);
        else files.push(onDisk(root, path));
      } catch {
        exclude(UNREADABLE);
      }
    }
  };
  visit("");
  return { files, excluded };
}

export async function listFiles(source: Source): Promise<Listing> {
  return source.commit === null ? listFolder(source.root) : listCommit(source, source.commit);
}

/** Each file's size in bytes, or undefined if a partial clone lacks it. Other versions need their `commits`. */
export async function sizesOf(
  source: Source,
  files: readonly SourceFile[],
  commits?: readonly string[],
): Promise<(number | undefined)[]> {
  const { root, commit } = source;
  if (commit === null || files.length === 0) return files.map(({ path }) => statSync(join(root, path)).size);
  const ask = (missing: ReadonlySet<string>): Promise<string> => {
    const input = linesOf(files.map(({ blob }) => (missing.has(blob) ? "" : blob)));
    return readGit(source, ["cat-file", "--batch-check=%(objectsize)", "--buffer"], { input });
  };
  const answers = await ask(new Set()).catch(async (error: unknown) => {
    if (error instanceof GitError) return ask(await missingObjects(source, commits ?? [commit]));
    throw error;
  });
  return answers.split("\n", files.length).map((line) => (/^\d+$/.test(line) ? Number(line) : undefined));
}

/** The bytes of files that `sizesOf` has found. */
export async function readFiles(source: Source, files: readonly SourceFile[]): Promise<Buffer[]> {
  const { root, commit } = source;
  if (commit === null || files.length === 0) return files.map(({ path }) => readFileSync(join(root, path)));
  const input = linesOf(files.map(({ blob }) => blob));
  const output = await readGitBytes(source, ["cat-file", "--batch=%(objectsize)", "--buffer"], { input });
  let offset = 0;
  return files.map(() => {
    const start = output.indexOf("\n", offset) + 1;
    const end = start + Number(output.toString("latin1", offset, start));
    offset = end + 1;
    return output.subarray(start, end);
  });
}
