import type { MethodOptions } from "../methods/method-options.js";
import { mergeNotes } from "../tables/project.js";
import { readProblem, type ProblemInputs, type ProblemProjects } from "../tables/read-project.js";
import type { ReadOptions } from "../tables/table-options.js";

/** Reads the tables of `predict` or `train`. */
export async function readInputs(
  options: ReadOptions & MethodOptions & ProblemInputs,
): Promise<ProblemProjects & { readonly notes: readonly string[] }> {
  const { source = [], target, known, needed } = options;
  const read = await readProblem({ sources: [source].flat(), target, known, needed }, options);
  return { ...read, notes: mergeNotes([...read.sources, read.known ?? [], read.target ?? []].flat()) };
}
