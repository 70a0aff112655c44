import type { Cache } from "../cache.js";
import { isSourcePath } from "../code/languages.js";
import { GitError, linesOf, streamGit, type Git } from "../git.js";
import type { SourceFile } from "../source-files.js";

/** A file before and after. A side is null where it does not exist. */
export type FileChange = { readonly before: SourceFile | null; readonly after: SourceFile | null };

/** A commit, and the parents to compare it with. */
export type Comparison = { readonly hash: string; readonly parents: readonly string[] };

/** For each parent, the files that differ from it. Of a merge, only those that differ from every parent. */
export type Listing = FileChange[][];

/** Plumbing ignores most of a user's settings, and these flags fix the rest. */
const DIFF_TREE =
  "diff-tree --stdin --root --always -r -z --raw -c --combined-all-paths -l1000 --ignore-submodules=all".split(
    " ",
  );

const keyOf = ({ hash, parents }: Comparison): string => [hash, ...parents].join(" ");

/** Adds one record of git's raw format, such as ":100644 100644 a b M", to a listing. */
function addRecord(
  listing: Listing,
  record: readonly string[],
  paths: readonly string[],
  keeps: Keeps,
): void {
  const parents = listing.length;
  const fileAt = (side: number, path: string): SourceFile | null =>
    record[side]!.includes("100") && keeps(path) ? { path, blob: record[parents + 1 + side]! } : null;
  const after = fileAt(parents, paths.at(-1)!);
  listing.forEach((files, parent) => {
    const before = fileAt(parent, paths[parent]!);
    if (before || after) files.push({ before, after });
  });
}

type Keeps = (path: string) => boolean;

/** `mayRename` says that some file was added or deleted. */
type Found = { readonly listing: Listing; mayRename: boolean };

async function compare(
  git: Git,
  comparisons: readonly Comparison[],
  renames: string,
  keeps: Keeps,
): Promise<Found[]> {
  const found: Found[] = [];
  if (comparisons.length === 0) return found;
  let [rest, record, paths, awaited]: [Buffer, string[], string[], number] = [Buffer.alloc(0), [], [], 0];
  for await (const chunk of streamGit(git, [...DIFF_TREE, renames], {
    input: linesOf(comparisons.map(keyOf)),
  })) {
    const bytes = Buffer.concat([rest, chunk]);
    let start = 0;
    for (let end = bytes.indexOf(0); end >= 0; end = bytes.indexOf(0, (start = end + 1))) {
      const field = bytes.toString("utf8", start, end);
      if (paths.length < awaited) {
        if (paths.push(field) === awaited) addRecord(found.at(-1)!.listing, record, paths, keeps);
      } else if (field.startsWith(":")) {
        [record, paths] = [field.split(" "), []];
        found.at(-1)!.mayRename ||= /[AD]/.test(record.at(-1)!);
        const parents = found.at(-1)!.listing.length;
        awaited = parents > 1 || record.at(-1)!.startsWith("R") ? parents + 1 : 1;
      } else {
        const { parents } = comparisons[found.length]!;
        found.push({ listing: Array.from({ length: parents.length || 1 }, () => []), mayRename: false });
      }
    }
    rest = bytes.subarray(start);
  }
  return found;
}

export const compareWithoutRenames = (
  git: Git,
  comparisons: readonly Comparison[],
  keeps: Keeps,
): Promise<Found[]> => compare(git, comparisons, "--no-renames", keeps);

/** To find a merge's renames git compares it with each parent in full, so it is asked only where a file came or went. */
async function compareAll(
  git: Git,
  comparisons: readonly Comparison[],
  renames: string,
  keeps: Keeps,
): Promise<Listing[]> {
  const listings = new Map<Comparison, Listing>();
  const merges = comparisons.filter(({ parents }) => parents.length > 1);
  for (const [i, { listing, mayRename }] of (await compareWithoutRenames(git, merges, keeps)).entries())
    if (!mayRename) listings.set(merges[i]!, listing);
  const rest = comparisons.filter((comparison) => !listings.has(comparison));
  for (const [i, { listing }] of (await compare(git, rest, renames, keeps)).entries())
    listings.set(rest[i]!, listing);
  return comparisons.map((comparison) => listings.get(comparison)!);
}

/** The files that each comparison finds changed, among those that `keeps` accepts. */
export async function compareTrees(
  git: Git,
  comparisons: readonly Comparison[],
  keeps: Keeps,
): Promise<{ listings: Listing[]; complete: boolean }> {
  try {
    return { listings: await compareAll(git, comparisons, "-M", keeps), complete: true };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    // A partial clone may lack the contents that show a rename with edits.
    return { listings: await compareAll(git, comparisons, "-M100%", keeps), complete: false };
  }
}

/** The source files that each comparison finds changed. */
export async function listChanges(
  git: Git,
  comparisons: readonly Comparison[],
  cache: Cache,
): Promise<Listing[]> {
  const cached = comparisons.map((comparison) => cache.get<Listing>(keyOf(comparison)));
  const unknown = comparisons.filter((_, i) => !cached[i]);
  const { listings, complete } = await compareTrees(git, unknown, isSourcePath);
  if (complete) unknown.forEach((comparison, i) => cache.set(keyOf(comparison), listings[i]));
  let next = 0;
  return cached.map((listing) => listing ?? listings[next++]!);
}

export const pathOf = ({ before, after }: FileChange): string => (after ?? before)!.path;
