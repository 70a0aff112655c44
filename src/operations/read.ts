import { checkOptions } from "../base/options/option.js";
import type { Project } from "../tables/project.js";
import { ONE_TABLE, READ_OPTIONS, TABLES, type ReadOptions } from "../tables/table-options.js";
import { inLibraryWords } from "./respell.js";

const OPTIONS = { ...READ_OPTIONS, path: { type: ONE_TABLE, help: "" }, paths: { type: TABLES, help: "" } };

/** Reads one table; "-" is standard input. It may lack the label that `options` names, as a target often does. */
export async function readProject(path: string, options: ReadOptions = {}): Promise<Project> {
  const values = checkOptions(OPTIONS, { ...checkOptions(READ_OPTIONS, options), path: path ?? null });
  const tables = await import("../tables/read-project.js");
  return inLibraryWords(READ_OPTIONS, values, () => tables.readProject(path, options));
}

/** Reads files and folders, and passes projects through. A column that `options` names must be in some file. */
export async function readProjects(
  paths: string | readonly (string | Project)[],
  options: ReadOptions = {},
): Promise<Project[]> {
  const values = checkOptions(OPTIONS, { ...checkOptions(READ_OPTIONS, options), paths: paths ?? null });
  const tables = await import("../tables/read-project.js");
  return inLibraryWords(READ_OPTIONS, values, () => tables.readProjects([paths].flat(), options));
}
