import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join, resolve, sep } from "node:path";

const PROGRAM = process.platform === "win32" ? "git.exe" : "git";

/** npm and npx put these on the PATH, for the current folder and each above it. */
const PACKAGE_PROGRAMS = /[\\/]node_modules[\\/]\.bin$/;

function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

/** The top of the working tree that holds a folder, or else the folder. Git cannot be asked yet. */
function projectOf(folder: string): string {
  for (let above = folder; above !== dirname(above) && above !== homedir(); above = dirname(above))
    if (existsSync(join(above, ".git"))) return above;
  return folder;
}

/**
 * The folders of the PATH that the repository at `root` cannot have filled. An empty or relative entry would be
 * looked up in the current folder or in the repository.
 */
export function trustedPath(root: string): string[] {
  const project = projectOf(realPath(root));
  // A home folder holds its owner's programs, even when it is a repository.
  const isInside = (folder: string): boolean =>
    project !== homedir() && (realPath(folder) + sep).startsWith(project + sep);
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((entry) => entry.replace(/^"(.*)"$/, "$1"))
    .filter((entry) => isAbsolute(entry))
    .map((entry) => resolve(entry))
    .filter((folder) => folder !== process.cwd() && !PACKAGE_PROGRAMS.test(folder) && !isInside(folder));
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Git's absolute path. Given only a name, Windows would look in the current folder first. */
export const findGit = (folders: readonly string[]): string | undefined =>
  folders.map((folder) => join(folder, PROGRAM)).find(isProgram);
