// The tools read only inside the folder in which the server was started.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../base/errors.js";
import { realPath } from "../base/inputs.js";
import { isInside } from "../base/inside.js";
import type { Options, Values } from "../base/options/option.js";
import { splitPlace } from "../ranking/locate.js";
import { GitMissingError, orNull, readGit } from "../repository/git.js";
import { repositoryFiles } from "../repository/repository-files.js";

export type Bounds = {
  readonly folder: string;
  /** Where that folder's own history is kept. For a linked worktree or a submodule, this is elsewhere. */
  readonly stores: readonly string[];
  /** It is only a part of a repository, whose history tells of the other parts too. */
  readonly isPart: boolean;
};

/** Where git would find a folder's files and its history. A `.git` file, a link or a setting can put them anywhere. */
async function placesOf(folder: string): Promise<{ tops: string[]; stores: string[] }> {
  const ask = async (...args: string[]): Promise<string[]> => {
    const said = await readGit({ root: folder }, ["-c", "core.quotePath=false", ...args]).catch(
      (error: unknown) => (error instanceof GitMissingError ? null : orNull(error)),
    );
    return said ? [said.replace(/\n$/, "")] : [];
  };
  const questions = [["--show-toplevel"], ["--git-dir"], ["--git-common-dir"], ["--git-path", "objects"]];
  const [counts, top, ...stores] = await Promise.all([
    ask("count-objects", "-v"),
    ...questions.map((question) => ask("rev-parse", ...question)),
  ]);
  // A name that git had to quote is not read back, and counts as the file system's root.
  const borrowed = (counts.join().match(/(?<=^alternate: ).*/gm) ?? []).map((path) =>
    path.startsWith('"') ? "/" : path,
  );
  return {
    tops: [repositoryFiles(folder).folder, ...top!],
    stores: [...stores.flat(), ...borrowed].map((path) => realPath(resolve(folder, path))),
  };
}

export async function openBounds(path: string): Promise<Bounds> {
  const folder = realPath(path);
  const { tops, stores } = await placesOf(folder);
  const isPart = !tops.every((top) => isInside(folder, top));
  return { folder, stores: isPart ? [] : stores, isPart };
}

export const partNote = ({ folder }: Bounds): string =>
  `faultcast mcp was started in ${folder}, the only folder that this server reads. That is a subfolder of a ` +
  "repository, whose history lies outside it. Start the server in the repository's root, and give the subfolder as `repo`.";

const within = ({ folder }: Bounds): string => `inside ${folder}, the only folder that this server reads.`;

/** The real path, so that what is opened is what was checked. One message serves, so that none tells what lies outside. */
function pathInside(bounds: Bounds, given: string, kind: "file" | "folder"): string {
  const path = realPath(resolve(bounds.folder, given));
  const stats = isInside(bounds.folder, path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
  if (kind === "file" ? stats?.isFile() : stats?.isDirectory()) return path;
  throw new InputError(`${JSON.stringify(given)} is no ${kind} ${within(bounds)}`);
}

async function repositoryInside(bounds: Bounds, given: string): Promise<string> {
  const path = pathInside(bounds, given, "folder");
  const { tops, stores } = await placesOf(path);
  const isAllowed = (store: string): boolean =>
    isInside(bounds.folder, store) || bounds.stores.includes(store);
  if (tops.every((top) => isInside(bounds.folder, top)) && stores.every(isAllowed)) return path;
  if (bounds.isPart) throw new InputError(partNote(bounds));
  throw new InputError(
    `The repository of ${JSON.stringify(given)} is not wholly ${within(bounds)} Start it in that repository's root.`,
  );
}

/** A call's options with each path checked. faultcast.json needs no check, as its paths stay in its repository. */
export async function confine(bounds: Bounds, options: Options, asked: Values): Promise<Values> {
  const files = Object.entries(asked)
    .filter(([key]) => key !== "repo" && options[key]!.reads)
    .map(([key, value]) => {
      const inside = (path: unknown): string => {
        if (typeof path !== "string") throw new InputError(`\`${key}\` must be the name of a file.`);
        return pathInside(bounds, path, "file");
      };
      return [key, Array.isArray(value) ? value.map(inside) : inside(value)];
    });
  const repo = await repositoryInside(bounds, (asked.repo as string | undefined) ?? ".");
  // What `explain` is asked about is looked up in a commit, so it need not be on disk.
  if (typeof asked.path === "string" && !isInside(bounds.folder, resolve(repo, splitPlace(asked.path).path)))
    throw new InputError(`${JSON.stringify(asked.path)} is not ${within(bounds)}`);
  return { ...asked, ...Object.fromEntries(files), repo };
}
