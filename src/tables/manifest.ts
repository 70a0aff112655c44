import { dirname, resolve, sep } from "node:path";
import { InputError } from "../base/errors.js";
import { isNamed } from "./column-names.js";
import { readTable } from "./formats/read-table.js";
import { cellText, type Column } from "./formats/table.js";

export type ManifestEntry = {
  readonly project: string | undefined;
  readonly size: string | undefined;
  readonly label: string | undefined;
  /** The path of its own file of labels. */
  readonly labels: string | undefined;
};

/** Gives what a manifest says of the file at a path. */
export type Manifest = (path: string) => ManifestEntry | undefined;

const segments = (path: string): string[] => path.split(sep === "/" ? "/" : /[\\/]/).reverse();

function sharedEnd(a: readonly string[], b: readonly string[]): number {
  const differs = a.findIndex((segment, i) => segment !== b[i]);
  return differs < 0 ? a.length : differs;
}

/**
 * Reads a table with the columns `file` and `project`, and optionally `size_column`, `label_column` and
 * `labels_file`. Its paths start from its own folder. A file that lies elsewhere takes the entry whose path ends most like its own.
 */
export async function readManifest(path: string): Promise<Manifest> {
  const { columns, rows } = await readTable(path);
  const [file, project, size, label, labels] = [
    "file",
    "project",
    "size_column",
    "label_column",
    "labels_file",
  ].map((wanted) => columns.find(({ name }) => isNamed(name, wanted)));
  if (!file || !project)
    throw new InputError(`${path} is no manifest: it needs the columns file and project.`);
  const pathIn = (column: Column, row: number): string =>
    resolve(dirname(path), cellText(column, row).replaceAll("\\", "/"));
  const entries = Array.from({ length: rows }, (_, row) => ({
    segments: segments(pathIn(file, row)),
    project: cellText(project, row) || undefined,
    size: (size && cellText(size, row)) || undefined,
    label: (label && cellText(label, row)) || undefined,
    labels: labels && cellText(labels, row) ? pathIn(labels, row) : undefined,
  }));
  return (wanted) => {
    const own = segments(resolve(wanted));
    const shared = entries.map((entry) => sharedEnd(own, entry.segments));
    const most = shared.reduce((a, b) => Math.max(a, b), 1);
    const [best, ...rivals] = entries.filter((_, i) => shared[i] === most);
    if (
      rivals.some((rival) =>
        (["project", "size", "label", "labels"] as const).some((field) => rival[field] !== best![field]),
      )
    ) {
      throw new InputError(
        `${path} has several entries that could be ${wanted}. Give its path from the manifest's folder.`,
      );
    }
    return best;
  };
}
