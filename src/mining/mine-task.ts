import { FaultcastError, InputError } from "../base/errors.js";
import { toRows } from "../math/matrix.js";
import { isGitUrl, withClone } from "../repository/clone.js";
import { dateOf } from "../repository/commit.js";
import { DISMISSED, EXCLUDED, type Exclusion } from "../repository/exclusion.js";
import { GitMissingError } from "../repository/git.js";
import type { HistoryReader } from "../repository/history/read-history.js";
import type { Project } from "../tables/project.js";
import { csvChunks } from "../tables/write-csv.js";
import type { RunnerOptions, TaskKind } from "../tasks/task.js";
import { changeProject, countBlaming, labelCommits } from "./changes/commit-table.js";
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
    readonly unit?: "function" | "commit" | undefined;
  };

export type MineOutput = {
  readonly tables: readonly (Omit<MinedTable, "repository" | "path"> & { readonly csv: string })[];
  readonly notes: readonly string[];
  /** Why there is no table. One bad repository must not stop the others. */
  readonly failure?: string;
};

type Mined = Pick<MineOutput, "tables" | "notes">;

/** `dates` follow the ids, so that a study can keep the future out of training. */
function csvOf({ metrics, x, ids, labels }: Project, dates?: readonly string[]): string {
  const rows = toRows(x).map((cells, i) => [
    ids[i]!,
    ...(dates ? [dates[i]!] : []),
    ...cells,
    Number(labels![i]),
  ]);
  return [...csvChunks(["id", ...(dates ? ["date"] : []), ...metrics, "defective"], rows)].join("");
}

const chosenOut = (excluded: readonly Exclusion[]): Exclusion[] =>
  excluded.filter(({ reason }) => reason === EXCLUDED || reason === DISMISSED);

function tableOf(sample: Sample): MineOutput["tables"][number] {
  const labels = sample.laterFixes.map((fixes) => fixes.length > 0);
  return {
    revision: sample.revision.hash,
    date: dateOf(sample.revision.time),
    functions: labels.length,
    defective: labels.filter(Boolean).length,
    fixes: countFixes(sample),
    excluded: chosenOut(sample.excluded),
    csv: csvOf({ ...toProject(sample, ""), labels }),
  };
}

async function mineFunctions(reader: HistoryReader, options: MineInput & RepositoryOptions): Promise<Mined> {
  const tables: MineOutput["tables"][number][] = [];
  const notes: string[] = [];
  for await (const sample of takeSamples(reader, options, options)) {
    notes.push(...sample.notes, ...(tables.length === 0 ? wordingNotes(sample, options) : []));
    if (sample.functions.length > 0) tables.push(tableOf(sample));
  }
  return { tables, notes };
}

async function mineCommits(reader: HistoryReader, options: MineInput & RepositoryOptions): Promise<Mined> {
  const sample = await labelCommits(reader, { days: options.days, rev: options.rev }, options);
  const { commits } = sample;
  const dates = commits.map(({ time }) => new Date(time * 1000).toISOString().replace(".000", ""));
  const table = {
    revision: commits.at(-1)!.hash,
    date: dateOf(commits.at(-1)!.time),
    functions: 0,
    commits: commits.length,
    defective: commits.filter(({ fixes }) => fixes.length > 0).length,
    fixes: countBlaming(commits),
    excluded: chosenOut(sample.excluded),
    csv: csvOf(changeProject("", commits), dates),
  };
  return { tables: [table], notes: [...sample.notes, ...wordingNotes(sample, options)] };
}

async function mineFolder(folder: string, input: MineInput, runner: RepositoryOptions): Promise<MineOutput> {
  const options = { ...runner, ...input };
  const reader = await openReader(folder, options, input.name);
  const { tables, notes } = await (input.unit === "commit" ? mineCommits : mineFunctions)(reader, options);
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
    unit: z.enum(["function", "commit"]).optional(),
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
