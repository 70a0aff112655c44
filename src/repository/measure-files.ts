import { warmUp } from "../tasks/run-tasks.js";
import type { RunnerOptions } from "../tasks/task.js";
import type { Cache } from "./cache.js";
import { choiceNotes, fileChooser, unitChooser, type Choices } from "./choices.js";
import { readAttributes } from "./code/attributes.js";
import { exclusionsByPath, GENERATED, VENDORED } from "./code/exclusions.js";
import { TOO_COMPLEX, UNPARSED, type FileUnits } from "./code/find-functions.js";
import { languageOf } from "./code/languages.js";
import { interpreterOf, otherLanguageOf } from "./code/other-languages.js";
import { EXCLUDED, type Exclusion, type Unread } from "./exclusion.js";
import { measureTask } from "./measure-task.js";
import { parseVersions, screenVersions, type Wanted } from "./measure-versions.js";
import {
  hasNoEnding,
  isAttributesPath,
  listFiles,
  readTexts,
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

/** The paths that are code and those that are left out, as far as can be told without parsing. */
export type Paths = { readonly [List in "files" | "excluded"]: readonly { readonly path: string }[] };

/** So many are likely to need threads, which can load while git is asked about them. */
const MANY_FILES = 200;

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

/** Finds the source files under `prefix`, and gives the way to measure them. Folder names above it exclude nothing. */
export async function findCode(
  source: Source,
  prefix: string,
  cache: Cache,
  options: RunnerOptions & Choices,
): Promise<{ paths: Paths; measure: (helpComes?: Promise<unknown>) => Promise<Code> }> {
  const listing = await listFiles(source);
  const inside = listing.files.filter(({ path }) => path.startsWith(prefix) && !isAttributesPath(path));
  if (cache.isEmpty() && inside.length >= MANY_FILES) warmUp(measureTask, options, { shares: true });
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

  const screened = await screenVersions(source, wanted, cache);
  const isCode = (file: Wanted): boolean => {
    const known = screened.results.get(file);
    return typeof known !== "string" || known === TOO_COMPLEX || known === UNPARSED;
  };
  const measure = async (helpComes?: Promise<unknown>): Promise<Code> => {
    const files: MeasuredFile[] = [];
    const keptUnits = unitChooser(options, excluded);
    for (const [{ path, blob }, measured] of await parseVersions(screened, cache, options, helpComes)) {
      if (typeof measured === "string") excluded.push({ path, reason: measured });
      else files.push({ path, blob, ...measured!, units: keptUnits(path, measured!.units) });
    }
    excluded.sort((a, b) => (a.path < b.path ? -1 : 1));
    const listed = [...listing.files, ...listing.excluded].map(({ path }) => path);
    const notes = choiceNotes(options, listed, prefix, excluded);
    return { files, excluded, notes, unread: await weighUnread(source, inside, files, excluded) };
  };
  const others = wanted.filter((file) => !isCode(file));
  return { paths: { files: wanted.filter(isCode), excluded: [...excluded, ...others] }, measure };
}

/** Finds and measures the functions under `prefix`. */
export async function measureFiles(...given: Parameters<typeof findCode>): Promise<Code> {
  return (await findCode(...given)).measure();
}
