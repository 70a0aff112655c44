import { exclusionsByPath } from "../code/exclusions.js";
import { DAY, YEAR, type Change } from "../commit.js";
import { GitError, orNull, readGit, type Git } from "../git.js";
import type { Paths } from "../measure-files.js";
import type { Repository } from "../open-repository.js";
import { ancestorsOf, type Graph } from "./graph.js";
import { pathOf, type FileChange } from "./list-changes.js";
import type { FixRules } from "./read-commits.js";
import { readDiffs, type DiffReader, type Patch } from "./read-diffs.js";
import { MOST_FILES, readSteps, type Step } from "./steps.js";
import { firstCopies, type Work } from "./twins.js";

export type HistoryReader = DiffReader & FixRules & { readonly repository: Repository };

/** Why there is no history to read. */
export type Gap = "shallow" | "partial";

/** A stretch of history: which commits it holds and which files they changed, but not yet how. */
export type Outline = {
  readonly graph: Graph;
  readonly steps: readonly Step[];
  /** Whether the work at a place belongs to the time that was asked for. The rest only moves lines. */
  readonly isInTime: (place: number) => boolean;
};

/** What happened to the files between a commit and one of its parents. */
export type Edge = Patch & {
  readonly place: number;
  /** The files that only changed their name. */
  readonly renamed: readonly FileChange[];
  /** The change that it is part of, if that says something about the functions that it touches. */
  readonly change: Change | null;
};

export type History = {
  /** Parents first. */
  readonly edges: readonly Edge[];
  /** The files that were left out because a partial clone lacks some of their versions. */
  readonly skipped: readonly string[];
};

/** With more files missing than this, a history is not worth reading. */
const MAX_SKIPPED = 20;

/** Bounds the memory that a sweeping commit takes. Code is followed between the files of one patch. */
const FILES_IN_A_PATCH = 400;

/** Waits for a listing of commits, which a partial clone may lack the trees for. */
export async function unlessPartial<T>(git: Git, listing: Promise<T>): Promise<T | "partial"> {
  try {
    return await listing;
  } catch (error) {
    const question = [
      "config",
      "--get-regexp",
      String.raw`^(remote\..*\.promisor|extensions\.partialclone)$`,
    ];
    if (error instanceof GitError && (await readGit(git, question).catch(orNull))) return "partial";
    throw error;
  }
}

async function outlineOf(
  reader: HistoryReader,
  graph: Graph,
  places: number[],
  isInTime: Outline["isInTime"],
  earlier?: ReadonlySet<number>,
): Promise<Outline | Gap> {
  const steps = await unlessPartial(reader.repository, readSteps(reader, graph, places, earlier));
  return steps === "partial" ? steps : { graph, isInTime, steps };
}

/** The commits among these whose parents a shallow clone lacks. */
export async function cutOff(
  repository: Repository,
  graph: Graph,
  places: readonly number[],
): Promise<number[]> {
  const found: number[] = [];
  for (const place of repository.shallow ? places : []) {
    if (graph[place]!.parents.length > 0) continue;
    const stored = await readGit(repository, ["cat-file", "commit", graph[place]!.hash]);
    if (/^tree \w+\nparent /.test(stored)) found.push(place);
  }
  return found;
}

/** The two years up to the tip of a graph. */
export async function outlinePast(reader: HistoryReader, graph: Graph): Promise<Outline | Gap> {
  const { repository } = reader;
  const start = graph.at(-1)!.time - 2 * YEAR;
  const places = [...graph.keys()].filter((place) => graph[place]!.time >= start);
  if ((await cutOff(repository, graph, places)).length > 0) return "shallow";
  return outlineOf(reader, graph, places, () => true);
}

/** What was done in the `days` after the commit at `from`, on any branch that the tip of the graph has taken in. */
export function outlineFuture(
  reader: HistoryReader,
  graph: Graph,
  from: number,
  days: number,
): Promise<Outline | Gap> {
  const [start, earlier] = [graph[from]!.time, ancestorsOf(graph, from)];
  const isInTime = (place: number): boolean =>
    graph[place]!.time >= start && graph[place]!.time <= start + days * DAY;
  // A branch is tied to the measured code by the merge that takes it in, however much later.
  const last = graph.findLastIndex((_, place) => isInTime(place));
  let end = graph.length - 1;
  while (graph[end]!.parents[0]! >= last) end = graph[end]!.parents[0]!;
  const places = [...graph.keys()].filter((place) => place <= end && !earlier.has(place));
  return outlineOf(reader, graph, places, isInTime, earlier);
}

/** Picks the files worth comparing: the measured ones under all of their names, and any that code may move between. */
function chooser(
  steps: readonly Step[],
  code: Paths,
  prefix: string,
): (files: readonly FileChange[]) => FileChange[] {
  const followed = new Set<string | undefined>(code.files.map(({ path }) => path));
  const renames = steps
    .flatMap(({ listing }) => listing.flat())
    .filter(({ before, after }) => before && after && before.path !== after.path);
  for (const { before, after } of [...renames.toReversed(), ...renames]) {
    if (followed.has(before!.path) || followed.has(after!.path)) followed.add(before!.path).add(after!.path);
  }
  const isOwn = new Map(code.excluded.map(({ path }) => [path, false]));
  const isWanted = (path: string): boolean =>
    followed.has(path) ||
    (isOwn.get(path) ?? isOwn.set(path, exclusionsByPath(path).length === 0).get(path)!);
  const isNear = (path: string): boolean => followed.has(path) || path.startsWith(prefix);
  return (files) => {
    const wanted = files.filter((file) => isWanted(pathOf(file)));
    return wanted.some((file) => isNear(pathOf(file))) ? wanted : [];
  };
}

const isRename = ({ before, after }: FileChange): boolean => before?.blob === after?.blob;

const countChanged = ({ patches }: Work): number =>
  patches.flatMap(({ files, diffs }): readonly unknown[] => diffs?.checksums.filter(Boolean) ?? files).length;

/** Each step's change, with one object for all of its copies. */
function changesOf({ graph, isInTime }: Outline, work: readonly Work[]): Map<number, Change> {
  const counted = work.filter((each) => countChanged(each) <= MOST_FILES);
  const firsts = firstCopies(graph, counted);
  const originals = new Map<number, Work>();
  counted.forEach((copy, i) => {
    const { change } = (originals.get(firsts[i]!) ?? copy).described;
    if (change.time >= copy.described.change.time) originals.set(firsts[i]!, copy);
  });
  return new Map(
    counted.flatMap(({ place }, i) => {
      const original = originals.get(firsts[i]!)!;
      return isInTime(original.place) ? [[place, original.described.change]] : [];
    }),
  );
}

/** Reads how an outline's steps changed the measured code. */
export async function readHistory(
  reader: HistoryReader,
  outline: Outline,
  code: Paths,
): Promise<History | Gap> {
  const { graph, steps } = outline;
  const choose = chooser(steps, code, reader.repository.prefix);
  const parts = steps.flatMap(({ place, listing }) =>
    listing.map(choose).flatMap((chosen) =>
      Array.from({ length: Math.ceil(chosen.length / FILES_IN_A_PATCH) }, (_, i) => {
        const files = chosen.slice(i * FILES_IN_A_PATCH, (i + 1) * FILES_IN_A_PATCH);
        return { place, renamed: files.filter(isRename), files: files.filter((file) => !isRename(file)) };
      }),
    ),
  );
  const places = new Set(steps.flatMap(({ place }) => [place, ...graph[place]!.parents]));
  const commits = [...places].map((place) => graph[place]!.hash);
  const { patches, missing } = await readDiffs(
    reader,
    parts.map(({ files }) => files),
    commits,
  );
  const skipped = [...new Set(missing)];
  const compared = patches.flatMap(({ files, diffs }) => (diffs ? files : [])).length;
  if (skipped.length > MAX_SKIPPED || missing.length > compared) return "partial";

  const work = new Map(
    steps.flatMap(({ place, described }) =>
      described ? [[place, { place, described, patches: [] as Patch[] }]] : [],
    ),
  );
  parts.forEach(({ place }, i) => work.get(place)?.patches.push(patches[i]!));
  const changes = changesOf(outline, [...work.values()]);
  const edges = parts.map(({ place, renamed }, i) => ({
    ...patches[i]!,
    place,
    renamed,
    change: changes.get(place) ?? null,
  }));
  return { edges, skipped };
}
