// Measures versions of files, each only once in the life of the cache.
import { extname } from "node:path";
import { groupBy } from "../base/group.js";
import { sum } from "../math/vector.js";
import { intoRuns, runsBeforeLast } from "../tasks/into-runs.js";
import { runTasks, threadCount } from "../tasks/run-tasks.js";
import type { RunnerOptions } from "../tasks/task.js";
import type { Cache } from "./cache.js";
import { exclusionByText } from "./code/exclusions.js";
import { languageOf } from "./code/languages.js";
import { unsupported } from "./code/other-languages.js";
import { measureTask, type Measured, type SourceText } from "./measure-task.js";
import {
  MAX_FILE_BYTES,
  MAX_OPENED_BYTES,
  sizesOf,
  streamFiles,
  TOO_LARGE,
  type Source,
  type SourceFile,
} from "./source-files.js";

export type Wanted = SourceFile & {
  /** Overrules what the text looks like. */
  readonly handwritten: boolean;
  /** Its language, if no grammar reads that. The text must still show that it is source code. */
  readonly other?: string | undefined;
};

/** What is known of some files before any is parsed, and the texts of those that must be. */
export type Screened = {
  readonly results: Map<Wanted, Measured | undefined>;
  readonly texts: Map<Wanted, string>;
};

export const MISSING = "missing from this partial clone";

const TASK_CHARACTERS = { least: 40_000, most: 200_000 };
/** Less is not worth another thread. */
const THREAD_CHARACTERS = 600_000;

const grammarOf = ({ path }: SourceFile): string => languageOf(path)?.grammar ?? "";
const keyOf = (file: Wanted): string => `${file.blob} ${extname(file.path)} ${file.handwritten}`;

function reasonAgainst({ path, handwritten, other }: Wanted, text: string, size: number): string | undefined {
  return (
    (handwritten ? undefined : exclusionByText(text, languageOf(path))) ??
    (other && unsupported(other)) ??
    (size > MAX_FILE_BYTES ? TOO_LARGE : undefined)
  );
}

/** Reads the files that the cache lacks, and sets aside those whose text shows that they are not to be parsed. */
export async function screenVersions(
  source: Source,
  wanted: readonly Wanted[],
  cache: Cache,
): Promise<Screened> {
  const results = new Map(wanted.map((file) => [file, cache.get<Measured>(keyOf(file))]));
  const unknown = wanted.filter((file) => results.get(file) === undefined);
  const opened: Wanted[] = [];
  for (const [i, size] of (await sizesOf(source, unknown)).entries()) {
    if (size !== undefined && size <= MAX_OPENED_BYTES) opened.push(unknown[i]!);
    else results.set(unknown[i]!, size === undefined ? MISSING : TOO_LARGE);
  }
  const texts = new Map<Wanted, string>();
  if (opened.length === 0) return { results, texts };
  const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
  let next = 0;
  for await (const bytes of streamFiles(source, opened)) {
    const file = opened[next++]!;
    const text = legacyHookDecode(bytes.subarray(0, MAX_FILE_BYTES), "utf-8");
    const reason = reasonAgainst(file, text, bytes.length);
    if (reason) {
      results.set(file, reason);
      cache.set(keyOf(file), reason);
    } else texts.set(file, text);
  }
  return { results, texts };
}

/** Completes the results, and uses up the texts. The calling thread helps once `helpComes`. */
export async function parseVersions(
  { results, texts }: Screened,
  cache: Cache,
  { jobs, signal, onProgress }: RunnerOptions,
  helpComes?: Promise<unknown>,
): Promise<Screened["results"]> {
  // Files of one language stay together, so that a thread loads few grammars.
  const sizes = new Map(
    groupBy(texts.keys(), grammarOf).flatMap((files) => files.map((file) => [file, texts.get(file)!.length])),
  );
  const runs = intoRuns(sizes, threadCount({ jobs }), TASK_CHARACTERS);
  async function* inputs(): AsyncGenerator<SourceText[]> {
    for (const files of runs) {
      yield files.map((file) => ({ path: file.path, text: texts.get(file)! }));
      for (const file of files) texts.delete(file);
    }
  }
  const onResult = (measured: readonly string[], task: number): void =>
    runs[task]!.forEach((file, i) => {
      results.set(file, JSON.parse(measured[i]!) as Measured);
      cache.setJson(keyOf(file), measured[i]!);
    });
  await runTasks(
    {
      kind: measureTask,
      label: "Measuring",
      inputs: inputs(),
      total: runs.length,
      small: sum([...sizes.values()]) < THREAD_CHARACTERS,
      sharing: {
        startsOn: "the other threads",
        helpComes,
        helpUntil: runsBeforeLast(THREAD_CHARACTERS, runs, sizes),
      },
      onResult,
    },
    { jobs, signal, onProgress },
  );
  return results;
}
