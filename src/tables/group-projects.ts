import { listNames } from "../base/text.js";
import { readManifest } from "./manifest.js";
import { ownName, tellingFolders } from "./namesakes.js";
import type { Project } from "./project.js";
import type { ReadOptions } from "./table-options.js";

export type Grouping = {
  /** For each table, the project that it is a release of. */
  readonly groups: readonly string[];
  readonly notes: readonly string[];
};

/** A version or a date after a separator, with whatever follows it: -1.3, _v2, -2.0-rc1, -2024-01-31, -init. */
const VERSION_SUFFIX = /[-_ .@](?:[vr]?\d+(?:[a-z]{1,5}\d*)?(?:[-_ .+].*)?|init|initial)$/i;
/** Digits straight after a word, as in pbeans2. After a code of up to three letters, as in kc2, they name a project. */
const JOINED_VERSION = /(?<=\p{L}{4})\d+(?:\.\d+)*$|(?<=\p{L})\d+(?:\.\d+)+$/u;

/**
 * A table's name without its version.
 *
 * @example
 * ["ant-1.7", "xerces-init", "pbeans2", "flask-2024-01-31", "kc2"].map(projectName); // ant, xerces, pbeans, flask, kc2
 */
export function projectName(name: string): string {
  // What `mine` writes: the rest is a repository's name, whatever digits it has.
  const dated = /^(.+)-\d{4}-\d\d-\d\d$/.exec(name)?.[1];
  if (dated !== undefined) return dated;
  const joined = name.replace(JOINED_VERSION, "");
  const separated = name.replace(VERSION_SUFFIX, "");
  return (separated.length < joined.length ? separated : joined) || name;
}

/** Folders that hold a release, or a part of the data, and so name no project. */
const RELEASE_FOLDER =
  /^(?:(?:v|r|rel|release|version)?[-_ ]?\d+(?:[-_.].*)?|old|new|before|after|latest|current|previous|train|training|test|testing|raw|cleaned)$/i;

const projectFolders = (folders: readonly string[]): string[] =>
  folders.filter((folder) => !RELEASE_FOLDER.test(folder)).map(projectName);

/** Says which tables are releases of one project, by the manifest where it lists them, by --project, and else by name. */
export async function groupProjects(
  projects: readonly Pick<Project, "name" | "path" | "group">[],
  options: Pick<ReadOptions, "manifest"> = {},
): Promise<Grouping> {
  const manifest = options.manifest === undefined ? null : await readManifest(options.manifest);
  const listed = projects.map(
    ({ path, group }) => (path === null ? undefined : manifest?.(path)?.project) ?? group,
  );
  const spellings = new Map<string, string>();
  // A name with a version is a project's wherever it lies. One such as class.csv leaves that to its folder.
  const unversioned = projects.filter((table) => projectName(ownName(table)) === ownName(table));
  const folders = tellingFolders(unversioned, projectFolders);
  const groups = projects.map((table, i) => {
    const group = listed[i] ?? folders.get(table)?.[0] ?? projectName(ownName(table));
    if (!spellings.has(group.toLowerCase())) spellings.set(group.toLowerCase(), group);
    return spellings.get(group.toLowerCase())!;
  });
  const unlisted = projects.filter((_, i) => listed[i] === undefined).map(({ name }) => name);
  const notes =
    manifest && unlisted.length > 0
      ? [`${options.manifest} does not list ${listNames(unlisted)}, so the file's name gives the project.`]
      : [];
  return { groups, notes };
}
