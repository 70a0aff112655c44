import { count, listNames } from "../base/text.js";
import type { Matrix } from "../math/matrix.js";

/** One table of modules: a project, or one release of it. */
export type Project = {
  /** The file's name without its folder and extension. */
  readonly name: string;
  /** Where it was read from, if it came from a file. */
  readonly path: string | null;
  /** The metrics' names, as the file spells them: one for each column of `x`. */
  readonly metrics: readonly string[];
  /** One row for each module. Every cell is finite. */
  readonly x: Matrix;
  readonly ids: readonly string[];
  /** True is defective, and null is unknown. The whole list is null without a label column. */
  readonly labels: readonly (boolean | null)[] | null;
  /** The column that counts lines of code, which is usually a metric too. */
  readonly size: { readonly name: string; readonly values: Float64Array } | null;
  /** Each row's number of defects, when the label is a count and some row has more than one. An unknown one is 0. */
  readonly bugs?: Float64Array;
  /** The column that dates the rows, in milliseconds since 1970. */
  readonly dates?: { readonly name: string; readonly values: Float64Array };
  /** Why there are no `dates`, although a column is named like them. */
  readonly undated?: string;
  /** The project that the table is a release of, where its own rows say so. */
  readonly group?: string;
  /** How many modules each row stands for, when the rows are a sample. Only training uses them. */
  readonly weights?: Float64Array;
  /** The cells that were missing and took their column's median, as ascending indices into `x.data`. */
  readonly missing?: Int32Array;
  /** Metrics that the user vouches for, however closely they follow the labels. */
  readonly kept?: readonly string[];
  /** Each decision that the reader took, as a sentence that names the file. */
  readonly notes: readonly string[];
};

/** How messages refer to a project. */
export function describeProject({ name, path }: Pick<Project, "name" | "path">): string {
  return path ?? name;
}

/** The notes of many projects, where a note that several files have in common is given once. */
export function mergeNotes(projects: readonly Pick<Project, "name" | "path" | "notes">[]): string[] {
  const owners = new Map<string, Set<string>>();
  for (const project of projects) {
    const file = describeProject(project);
    for (const note of project.notes) {
      const own = note.startsWith(`${file}: `);
      const text = own ? note.slice(file.length) : note;
      owners.set(text, (owners.get(text) ?? new Set<string>()).add(own ? file : ""));
    }
  }
  return [...owners].map(([text, [...files]]) => {
    return (
      (files.length > 3 ? `${files[0]} and ${count(files.length - 1, "other file")}` : listNames(files)) +
      text
    );
  });
}
