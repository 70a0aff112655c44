import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError } from "./errors.js";
import { followLinks, isSameFile } from "./write-file.js";

/** The files at any depth of a folder that a job reads. `reads` is given paths from there, with slashes. */
export type InputTree = { readonly folder: string; readonly reads: (path: string) => boolean };

/** What a job reads: one file, `-` for standard input, or a tree. */
export type Input = string | InputTree;

/** A path with its links resolved, as far as it exists. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? resolve(path) : join(realPath(dirname(path)), basename(path));
  }
}

/** A path, and each folder above it. */
export function* upwards(path: string): Generator<string> {
  yield path;
  if (dirname(path) !== path) yield* upwards(dirname(path));
}

/** A bare repository has no `.git` in its path, so it is known by what it holds, as git knows it. */
const isGitFolder = (path: string): boolean =>
  basename(path).toLowerCase() === ".git" ||
  ["HEAD", "objects", "refs"].every((name) => existsSync(join(path, name)));

function* filesBelow(folder: string, prefix: string = ""): Generator<string> {
  let entries;
  try {
    entries = readdirSync(join(folder, prefix), { withFileTypes: true });
  } catch {
    return; // What cannot be listed is not read either.
  }
  for (const entry of entries) {
    if (entry.isDirectory()) yield* filesBelow(folder, `${prefix}${entry.name}/`);
    else yield prefix + entry.name;
  }
}

function findInTree(path: string, { folder, reads }: InputTree): string | undefined {
  const names = [realPath(path), join(realPath(dirname(path)), basename(path))]
    .map((name) => relative(realPath(folder), name))
    .filter((name) => !isAbsolute(name) && !name.startsWith(`..${sep}`))
    .map((name) => name.replaceAll(sep, "/"));
  // A hard link does not say where its other names are, so only then is the tree searched.
  for (const name of statSync(path).nlink > 1 ? filesBelow(folder) : names) {
    if (reads(name) && isSameFile(path, join(folder, name))) return join(folder, name);
  }
  return undefined;
}

/** The input that `path` is, under any of its names. */
export function findInput(path: string, inputs: readonly Input[]): string | undefined {
  if (!existsSync(path) || !statSync(path).isFile()) return undefined;
  for (const input of inputs) {
    if (typeof input !== "string") {
      const found = findInTree(path, input);
      if (found) return found;
    } else if (isSameFile(path, input === "-" ? 0 : input)) return input;
  }
  return undefined;
}

/** Throws if writing `path` would change an input, or git's own files. */
export function refuseInput(path: string, inputs: readonly Input[]): void {
  const input = findInput(path, inputs);
  if (input) throw new InputError(`Will not write ${path}: that would replace the input ${input}.`);
  const git = [...upwards(realPath(followLinks(path)))].find(isGitFolder);
  if (git) throw new InputError(`Will not write ${path}: ${git} belongs to git.`);
}
