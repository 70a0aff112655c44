import { mergeNotes } from "../tables/project.js";
import {
  readProblem,
  type Input,
  type ProblemInputs,
  type ProblemProjects,
  type ReadOptions,
} from "../tables/read-project.js";
import type { MethodChoice, Sweeps } from "./resolve-method.js";

/** What `predict` and `train` both take. */
export type MethodOptions = ReadOptions & {
  /** The labelled projects to learn from: files, folders of them, or projects already read. */
  readonly source?: Input | readonly Input[];
  readonly method?: MethodChoice;
  readonly set?: Sweeps;
  readonly seed?: number;
};

export async function readInputs(
  options: MethodOptions & ProblemInputs,
): Promise<ProblemProjects & { readonly notes: readonly string[] }> {
  const { source = [], target, known } = options;
  const read = await readProblem({ sources: [source].flat(), target, known }, options);
  return { ...read, notes: mergeNotes([...read.sources, read.known ?? [], read.target ?? []].flat()) };
}
