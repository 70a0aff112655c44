import { extname } from "node:path";
import { groupBy } from "../base/group.js";
import { sum } from "../math/vector.js";
import { intoRuns } from "../tasks/into-runs.js";
import { runTasks, threadCount, warmUp } from "../tasks/run-tasks.js";
import type { RunnerOptions } from "../tasks/task.js";
import type { Cache } from "./cache.js";
import { choiceNotes, fileChooser, unitChooser, type Choices } from "./choices.js";
import { readAttributes } from "./code/attributes.js";
import { exclusionsByPath, GENERATED, VENDORED } from "./code/exclusions.js";
import type { FileUnits } from "./code/find-functions.js";
import { languageOf } from "./code/languages.js";
import { interpreterOf, otherLanguageOf } from "./code/other-languages.js";
import { EXCLUDED, type Exclusion, type Unread } from "./exclusion.js";
import { measureTask, type Measured, type Wanted } from "./measure-task.js";
import {
  hasNoEnding,
  isAttributesPath,
  listFiles,
  MAX_OPENED_BYTES,
  readTexts,
  sizesOf,
  TOO_LARGE,
  type Source,
  type SourceFile,
} from "./source-files.js";
import { weighUnread } from "./unread.js";

export type MeasuredFile = SourceFile & FileUnits;

export type Code = {
  readonly files: readonly MeasuredFile[];
  readonly excluded: readonly Exclusion[];
  readonly unread: Unread;
  readonly notes: readonly string[];
};

export const MISSING = "missing from this partial clone";

/** Each task starts a git process, which must not outweigh its parsing. */
const TASK_BYTES = { least: 120_000, most: 3_000_000 };
/** Less is not worth threads. */
const THREAD_BYTES = 800_000;

/** So many are likely to need threads, which can load while git is asked about them. */
const MANY_FILES = 200;

const grammarOf = ({ path }: SourceFile): string => languageOf(path)?.grammar ?? "";
const keyOf = (file: Wanted): string => `${file.blob} ${extname(file.path)} ${file.handwritten}`;

/** The programs with no ending that are scripts, each with the name of what runs it. */
async function findScripts(
  source: Source,
  files: readonly SourceFile[],
): Promise<Map<string, string | undefined>> {
  const programs = await readTexts(
    source,
    files.filter(({ path }) => hasNoEnding(path)),
  );
  return new Map(programs.map(({ path, text }) => [path, interpreterOf(text)]));
}

/** Files of one language stay together, so that a thread loads few grammars. */
function intoTasks(sizes: ReadonlyMap<Wanted, number>, threads: number): Wanted[][] {
  const byGrammar = groupBy(sizes, ([file]) => grammarOf(file));
  return intoRuns(new Map(byGrammar.flat()), threads, TASK_BYTES);
}

/** Measures these versions of files, each only once in the life of the cache. */
export async function measureVersions(
  source: Source,
  wanted: readonly Wanted[],
  cache: Cache,
  { jobs, signal, onProgress }: RunnerOptions,
): Promise<Map<Wanted, Measured | undefined>> {
  const results = new Map(wanted.map((file) => [file, cache.get<Measured>(keyOf(file))]));
  const unknown = wanted.filter((file) => results.get(file) === undefined);
  const sizes = new Map<Wanted, number>();
  for (const [i, size] of (await sizesOf(source, unknown)).entries()) {
    if (size !== undefined && size <= MAX_OPENED_BYTES) sizes.set(unknown[i]!, size);
    else results.set(unknown[i]!, size === undefined ? MISSING : TOO_LARGE);
  }
  const inputs = intoTasks(sizes, threadCount({ jobs })).map((files) => ({
    root: source.root,
    commit: source.commit,
    files,
  }));
  const onResult = (measured: readonly Measured[], task: number): void =>
    inputs[task]!.files.forEach((file, i) => {
      results.set(file, measured[i]);
      cache.set(keyOf(file), measured[i]);
    });
  const small = sum([...sizes.values()]) < THREAD_BYTES;
  await runTasks(
    { kind: measureTask, label: "Measuring", inputs, small, onResult },
    { jobs, signal, onProgress },
  );
  return results;
}

/** Finds and measures the functions under `prefix`. Folder names above it exclude nothing. */
export async function measureFiles(
  source: Source,
  prefix: string,
  cache: Cache,
  options: RunnerOptions & Choices,
): Promise<Code> {
  const listing = await listFiles(source);
  const inside = listing.files.filter(({ path }) => path.startsWith(prefix) && !isAttributesPath(path));
  if (cache.isEmpty() && inside.length >= MANY_FILES) warmUp(measureTask, options);
  const [declarations, scripts] = await Promise.all([
    readTexts(
      source,
      listing.files.filter(({ path }) => isAttributesPath(path)),
    ).then(readAttributes),
    findScripts(source, inside),
  ]);
  const choose = fileChooser(options);
  const excluded = listing.excluded
    .filter(({ path }) => path.startsWith(prefix))
    .map(({ path, reason }): Exclusion => ({ path, reason: choose(path) === EXCLUDED ? EXCLUDED : reason }));
  const wanted: Wanted[] = [];
  for (const { path, blob } of inside) {
    const other = languageOf(path) ? undefined : (scripts.get(path) ?? otherLanguageOf(path));
    if (!other && !languageOf(path)) continue;
    const [chosen, declared] = [choose(path), declarations(path)];
    const usual =
      [VENDORED, GENERATED].find((kind) => declared[kind]) ??
      exclusionsByPath(path.slice(prefix.length)).find((kind) => declared[kind] !== false);
    const reason = chosen === "included" ? undefined : (usual ?? chosen);
    if (reason) excluded.push({ path, reason });
    else
      wanted.push({ path, blob, other, handwritten: chosen === "included" || declared[GENERATED] === false });
  }

  const files: MeasuredFile[] = [];
  const keptUnits = unitChooser(options, excluded);
  for (const [{ path, blob }, measured] of await measureVersions(source, wanted, cache, options)) {
    if (typeof measured === "string") excluded.push({ path, reason: measured });
    else files.push({ path, blob, ...measured!, units: keptUnits(path, measured!.units) });
  }
  excluded.sort((a, b) => (a.path < b.path ? -1 : 1));
  const paths = [...listing.files, ...listing.excluded].map(({ path }) => path);
  const notes = choiceNotes(options, paths, prefix, excluded);
  return { files, excluded, notes, unread: await weighUnread(source, inside, files, excluded) };
}
