import { FaultcastError, InputError } from "../base/errors.js";
import { toRows } from "../math/matrix.js";
import { isGitUrl, withClone } from "../repository/clone.js";
import { dateOf } from "../repository/commit.js";
import { DISMISSED, EXCLUDED } from "../repository/exclusion.js";
import { GitMissingError } from "../repository/git.js";
import { csvChunks } from "../tables/write-csv.js";
import type { RunnerOptions, TaskKind } from "../tasks/task.js";
import { MAX_DAYS, type Dates } from "./dates.js";
import { toProject } from "./features.js";
import { openReader, type RepositoryOptions } from "./read-options.js";
import type { MinedTable } from "./results.js";
import { countFixes, takeSamples, type Sample } from "./sample.js";
import { wordingNotes } from "./snapshot.js";

export const MAX_SNAPSHOTS = 100;

export type MineInput = Dates &
  Omit<RepositoryOptions, keyof RunnerOptions> & {
    /** A git URL or, on this machine only, a path. */
    readonly location: string;
    readonly name: string;
  };

export type MineOutput = {
  readonly tables: readonly (Omit<MinedTable, "repository" | "path"> & { readonly csv: string })[];
  readonly notes: readonly string[];
  /** Why there is no table. One bad repository must not stop the others. */
  readonly failure?: string;
};

function tableOf(sample: Sample): MineOutput["tables"][number] {
  const { metrics, x, ids } = toProject(sample, "");
  const labels = sample.laterFixes.map((fixes) => Math.min(fixes.length, 1));
  const rows = toRows(x).map((cells, i) => [ids[i]!, ...cells, labels[i]!]);
  return {
    revision: sample.revision.hash,
    date: dateOf(sample.revision.time),
    functions: rows.length,
    defective: labels.filter(Boolean).length,
    fixes: countFixes(sample),
    excluded: sample.excluded.filter(({ reason }) => reason === EXCLUDED || reason === DISMISSED),
    csv: [...csvChunks(["id", ...metrics, "defective"], rows)].join(""),
  };
}

async function mineFolder(folder: string, input: MineInput, runner: RepositoryOptions): Promise<MineOutput> {
  const options = { ...runner, ...input };
  const reader = await openReader(folder, options, input.name);
  const tables: MineOutput["tables"][number][] = [];
  const notes: string[] = [];
  for await (const sample of takeSamples(reader, input, options)) {
    notes.push(...sample.notes, ...(tables.length === 0 ? wordingNotes(sample, input) : []));
    if (sample.functions.length > 0) tables.push(tableOf(sample));
  }
  await reader.cache.save();
  if (tables.length === 0) throw new InputError(`${input.name} had no functions at the mined dates.`);
  return { tables, notes: [...new Set(notes), ...reader.bugNotes()] };
}

export async function mineRepository(input: MineInput, runner: RepositoryOptions): Promise<MineOutput> {
  const { location } = input;
  const work = (folder: string): Promise<MineOutput> => mineFolder(folder, input, runner);
  try {
    return await (isGitUrl(location) ? withClone(location, runner.signal, work) : work(location));
  } catch (error) {
    if (!(error instanceof FaultcastError) || error instanceof GitMissingError) throw error;
    return { tables: [], notes: [], failure: error.message };
  }
}

async function validate(input: unknown): Promise<MineInput> {
  const { z } = await import("zod");
  const text = z.string().max(4096);
  const texts = z.union([text, z.array(text)]).optional();
  const schema = z.strictObject({
    location: text.refine(isGitUrl, "must be a git URL"),
    name: text,
    rev: text.optional(),
    days: z.int().min(1).max(MAX_DAYS),
    snapshots: z.int().min(1).max(MAX_SNAPSHOTS),
    fixPattern: text.optional(),
    bugIds: z.strictObject({ ids: z.array(text), notes: z.array(text) }).optional(),
    exclude: texts,
    include: texts,
    dismiss: texts,
    cache: z.boolean().optional(),
  });
  const { data, error } = schema.safeParse(input);
  if (error) throw new InputError(`This is not a mining task: ${z.prettifyError(error)}`);
  return data;
}

export const mineTask: TaskKind<MineInput, MineOutput> = {
  name: "mine",
  validate,
  tidies: true,
  run: (input, { signal }) => mineRepository(input, { jobs: 1, signal }),
};
