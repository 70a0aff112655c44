import { extname } from "node:path";
import type { Input } from "../base/inputs.js";
import { withFiles, type JobFiles } from "../base/job-files.js";
import { isRecord } from "../base/json.js";
import {
  checkOptions,
  withDefaults,
  type Option,
  type Options,
  type Settled,
  type Values,
} from "../base/options/option.js";
import type { Content } from "../base/write-file.js";
import { listTables } from "../tables/list-tables.js";

/** One command. The command line and the library are two doors to it. */
export type Operation<O extends Options = Options, R = unknown> = {
  /** In the order of --help. */
  readonly options: O;
  readonly examples: readonly [string, ...string[]];
  /** With `shown`, the door passes on only so many rows of a ranking, and just counts the others. */
  run(options: Settled<O>, shown?: number): Promise<R>;
  /** What to write for a result that has no view. */
  present?(result: R): Content;
  /** What the command says after the notes of the result. */
  lastNote?(options: Settled<O>): string;
  /** Why the result fails a check that the caller asked for. The command says so after its output, and exits with 3. */
  failures?(result: R): readonly string[];
};

export const defineOperation = <const O extends Options, R>(operation: Operation<O, R>): Operation<O, R> =>
  operation;

/** Checks a caller's options, and fills in what it left open. `spell` names an option as its door does. */
export async function settle(
  options: Options,
  given: unknown,
  spell?: (key: string, option: Option) => string,
): Promise<Values> {
  const values = checkOptions(options, given, spell);
  const ending =
    typeof values.out === "string" && extname(values.out).slice(1).toLowerCase().replace(/^md$/, "markdown");
  const implied = options.format?.type.holds(ending, "") ? { format: ending } : {};
  const repo = options.repo && options.config && ((values.repo ?? options.repo.default) as string);
  const configured = repo ? await (await import("./config.js")).withConfig(repo, options, values) : values;
  return withDefaults(options, { ...implied, ...configured });
}

/** Runs `work` so that nothing it writes, `out` included, can replace what the options name for reading. */
export async function guarded<T>(options: Options, values: Values, work: () => Promise<T>): Promise<T> {
  const named = (kind: Option["reads"]): string[] =>
    Object.entries(options)
      .flatMap(([key, { reads }]) => (reads === kind ? values[key] : []))
      .map((input) => (isRecord(input) ? input.path : input))
      .filter((input) => typeof input === "string");
  const inputs: Input[] = [...named("file"), ...(await listTables(named("tables")))];
  for (const repo of named("repository"))
    inputs.push((await import("../repository/repository-files.js")).repositoryFiles(repo));
  const { out, dir } = values as JobFiles;
  return withFiles({ inputs, out, dir }, work);
}

/** A result as the text to write, or nothing if it has none. */
export async function present(
  operation: Operation,
  result: unknown,
  how: Values,
): Promise<Content | undefined> {
  if (result === undefined || operation.present) return operation.present?.(result);
  const { renderChunks } = await import("./render.js");
  const { format, top, width, color } = how;
  return renderChunks(result as never, { format, top, width, color } as never);
}
