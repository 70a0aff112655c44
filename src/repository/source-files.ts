import { createHash } from "node:crypto";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { openBlobs, type BlobReader } from "./blobs.js";
import { exclusionsByPath } from "./code/exclusions.js";
import { isSourcePath } from "./code/languages.js";
import { otherLanguageOf } from "./code/other-languages.js";
import { incomingSide } from "./conflicts.js";
import type { Exclusion } from "./exclusion.js";
import { GitError, linesOf, missingObjects, readGit, type Git } from "./git.js";

export type SourceFile = {
  readonly path: string;
  /** The hash of its bytes. For a file on disk it follows "disk:", unless the file is too large to open. */
  readonly blob: string;
};

/** A file, a link or a submodule, as git lists it. With no blob, it is as it is on disk. */
export type Entry = {
  readonly path: string;
  readonly mode: string;
  readonly blob: string | null;
  readonly conflicted?: boolean;
};

/** The files of a commit or, if `commit` is null, of the folder at `root` as it is on disk. */
export type Source = Git & {
  readonly commit: string | null;
  /** Uncommitted work on top of the commit. */
  readonly changes?: readonly { readonly before: Entry | null; readonly after: Entry | null }[];
};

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

async function listEntries(source: Source, commit: string): Promise<Entry[]> {
  const { changes = [] } = source;
  const replaced = new Set(changes.map(({ before }) => before?.path));
  const lines = (await readGit(source, ["ls-tree", "-r", "-z", "--full-tree", commit])).split("\0");
  const entries = lines.map((line) => {
    const tab = line.indexOf("\t");
    return {
      path: line.slice(tab + 1),
      mode: line.slice(0, 6),
      blob: line.slice("100644 blob ".length, tab),
    };
  });
  return [
    ...entries.filter(({ path }) => !replaced.has(path)),
    ...changes.flatMap(({ after }) => after ?? []),
  ];
}

async function listCommit(source: Source, commit: string): Promise<Listing> {
  const files: SourceFile[] = [];
  const excluded: Exclusion[] = [];
  for (const entry of await listEntries(source, commit)) {
    const { path, mode } = entry;
    if (mode === "160000") excluded.push({ path, reason: "submodule" });
    else if (!isWanted(path) && !(mode === "100755" && hasNoEnding(path))) continue;
    else if (mode === "120000") excluded.push({ path, reason: "symbolic link" });
    else {
      const file = openEntry(source.root, entry);
      if (file) files.push(file);
      else excluded.push({ path, reason: UNREADABLE });
    }
  }
  return { files, excluded };
}

const DISK = "disk:";
/** Ends the hash of a file on disk that is read without its conflict markers. */
const CONFLICTED = ":conflicted";

export const isOnDisk = ({ blob }: SourceFile): boolean => blob.startsWith(DISK);

function onDisk(root: string, path: string): SourceFile {
  if (statSync(join(root, path)).size > MAX_OPENED_BYTES) return { path, blob: DISK };
  const bytes = readFileSync(join(root, path));
  return { path, blob: DISK + createHash("sha1").update(bytes).digest("hex") };
}

/** The file that an entry stands for, or null if the disk does not give it. A pipe would block for ever. */
export function openEntry(root: string, { path, blob, conflicted }: Entry): SourceFile | null {
  if (blob !== null) return { path, blob };
  try {
    if (!statSync(join(root, path)).isFile()) return null;
    return { path, blob: onDisk(root, path).blob + (conflicted ? CONFLICTED : "") };
  } catch {
    return null;
  }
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
  commits: readonly string[] = [source.commit!],
): Promise<(number | undefined)[]> {
  const stored = files.filter((file) => !isOnDisk(file));
  const sizes = stored.length > 0 ? await storedSizes(source, stored, commits) : [];
  let next = 0;
  return files.map((file) => (isOnDisk(file) ? statSync(join(source.root, file.path)).size : sizes[next++]));
}

function diskBytes({ root }: Source, { path, blob }: SourceFile): Buffer {
  const bytes = readFileSync(join(root, path));
  return blob.endsWith(CONFLICTED) ? incomingSide(bytes) : bytes;
}

/**
 * The bytes of files that `sizesOf` has found, one after another. Git reads on while the caller works. Whoever
 * gives a `lasting` reader saves starting git again, and must take every file.
 */
export async function* streamFiles(
  source: Source,
  files: readonly SourceFile[],
  lasting?: BlobReader,
): AsyncGenerator<Buffer, void> {
  const blobs = lasting ?? openBlobs(source);
  blobs.ask(files.filter((file) => !isOnDisk(file)).map(({ blob }) => blob));
  try {
    for (const file of files) yield isOnDisk(file) ? diskBytes(source, file) : await blobs.next();
  } finally {
    if (!lasting) await blobs.close();
  }
}

async function readFiles(source: Source, files: readonly SourceFile[]): Promise<Buffer[]> {
  const contents: Buffer[] = [];
  for await (const bytes of streamFiles(source, files)) contents.push(bytes);
  return contents;
}

/** The text of those files that are at hand and not too large. */
export async function readTexts<F extends SourceFile>(
  source: Source,
  files: readonly F[],
): Promise<(F & { readonly text: string })[]> {
  const sizes = await sizesOf(source, files);
  const present = files.filter((_, i) => sizes[i]! <= MAX_FILE_BYTES);
  const contents = await readFiles(source, present);
  return present.map((file, i) => ({ ...file, text: contents[i]!.toString() }));
}

async function storedSizes(
  source: Source,
  files: readonly SourceFile[],
  commits: readonly string[],
): Promise<(number | undefined)[]> {
  const ask = (missing: ReadonlySet<string>): Promise<string> => {
    const input = linesOf(files.map(({ blob }) => (missing.has(blob) ? "" : blob)));
    return readGit(source, ["cat-file", "--batch-check=%(objectsize)", "--buffer"], { input });
  };
  const answers = await ask(new Set()).catch(async (error: unknown) => {
    if (error instanceof GitError) return ask(await missingObjects(source, commits));
    throw error;
  });
  return answers.split("\n", files.length).map((line) => (/^\d+$/.test(line) ? Number(line) : undefined));
}
