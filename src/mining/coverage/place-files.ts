/**
 * Finds the repository's file that each name in a report stands for.
 *
 * A report names files from its own folder or its own machine, so a name and a path only end alike. What stands
 * before the shared ending is a move: "/app/src/a.js" is "web/src/a.js" by the move from "/app/" to "web/". One run
 * of a tool makes the same move for all its files, so the report's other names tell which move is right.
 *
 * Take "src/index.js" and "src/cart.js", in a repository with "api/src/index.js", "web/src/index.js" and
 * "web/src/cart.js". The move to "web/" explains both names, and that to "api/" only one, so both go to "web/".
 * Were "src/index.js" alone, the folder in which the report lies would decide. Failing that, it is ambiguous.
 */
import { posix } from "node:path";
import { foldersAbove, isAbsolute, plainName, sharedEndings, type PathIndex } from "./path-index.js";
import type { Report } from "./report.js";

/** Where a report lies. */
export type Site = {
  /** The repository's absolute path, with forward slashes and a last one. */
  readonly root: string;
  /** The folders that its tool may have run in, likeliest first. The last is the top. */
  readonly homes: readonly string[];
};

type Candidate = { readonly path: string; readonly from: string; readonly to: string };

type Evidence = {
  /** How many names a move explains. */
  readonly votes: (from: string, to: string) => number;
  /** How many names start with a folder: all, and those that end like a file of the repository. */
  readonly under: ReadonlyMap<string, { all: number; known: number }>;
};

/** An ending that more files share, such as "index.js", is no evidence of a move. */
const MOST_ALIKE = 200;

const OTHER_PEOPLES =
  /(?:^|\/)(?:node_modules|site-packages\/[^/]+|vendor|usr\/include|\.cargo\/registry|pkg\/mod)\//;

/** Puts Cobertura's source before a name. Of several, it takes the one that fits the repository best, if one does. */
function withSource(name: string, sources: readonly string[], index: PathIndex): string {
  if (isAbsolute(name)) return name;
  const names = sources.map((source) => plainName(`${source}/${name}`));
  const fits = names.map((each) => sharedEndings(index, each).length);
  const most = Math.max(...fits);
  const best = names.filter((_, i) => fits[i] === most);
  return best.length === 1 ? best[0]! : name;
}

/** A name that climbs out of its tool's folder is followed from there, if the report still lies in it. */
function withoutClimb(name: string, { root, homes }: Site, { paths }: PathIndex): string {
  if (!name.startsWith("../")) return name;
  const followed = homes.map((home) => posix.normalize(home + name)).find((path) => paths.has(path));
  return followed === undefined ? name.replace(/^(?:\.\.\/)+/, "") : root + followed;
}

/** The files that share the name's longest ending, and those whose whole path is a shorter one. Longest first. */
function candidatesOf(name: string, { root }: Site, index: PathIndex): Candidate[] {
  // A path on this machine is exact, unless it leads to where Python installed the project for its tests.
  if (name.startsWith(root) && !name.includes("/site-packages/")) {
    const path = name.slice(root.length);
    return index.paths.has(path) ? [{ path, from: root, to: "" }] : [];
  }
  const [longest, ...shorter] = sharedEndings(index, name).reverse();
  if (longest === undefined) return [];
  const candidate = (path: string, ending: string): Candidate => ({
    path,
    from: name.slice(0, -ending.length),
    to: path.slice(0, -ending.length),
  });
  const alike = index.byEnding.get(longest)!;
  const paths =
    longest === name || alike.length <= MOST_ALIKE
      ? alike
      : [longest].filter((each) => index.paths.has(each));
  return [
    ...paths.map((path) => candidate(path, longest)),
    ...shorter.filter((ending) => index.paths.has(ending)).map((path) => candidate(path, path)),
  ].filter(({ from }) => !OTHER_PEOPLES.test(from));
}

function gather(candidates: ReadonlyMap<string, readonly Candidate[]>): Evidence {
  const votes = new Map<string, number>();
  const under = new Map<string, { all: number; known: number }>();
  for (const list of candidates.values()) {
    for (const { from, to } of list) {
      votes.set(`${from}\0${to}`, (votes.get(`${from}\0${to}`) ?? 0) + 1);
      under.set(from, { all: 0, known: 0 });
    }
  }
  for (const [name, list] of candidates) {
    for (const folder of startsOf(name)) {
      const tally = under.get(folder);
      if (tally) [tally.all, tally.known] = [tally.all + 1, tally.known + Math.min(list.length, 1)];
    }
  }
  return { votes: (from, to) => votes.get(`${from}\0${to}`) ?? 0, under };
}

/** The folders that a name starts with. An absolute name does not start where relative ones do. */
const startsOf = (name: string): string[] => foldersAbove(name).slice(0, isAbsolute(name) ? -1 : undefined);

function isCredible({ path, from, to }: Candidate, { homes }: Site, { votes, under }: Evidence): boolean {
  const support = votes(from, to);
  // If "/ci/" is the repository's top, then "/ci/dist/a.js" is a file that git does not track, and not "a.js".
  if (startsOf(from).some((outer) => votes(outer, "") > support)) return false;
  if (from === "" || to === "") return true;
  // Neither holds all of the other, so they could end alike by chance.
  const isMoreThanAName = support > 1 || path.includes("/", to.length) || homes.includes(to);
  return isMoreThanAName && support > under.get(from)!.all / 2;
}

/** One path, or none if the file is not the repository's, or several if nothing tells them apart. */
function choose(all: readonly Candidate[], site: Site, evidence: Evidence): string[] {
  const { votes, under } = evidence;
  const credible = all.filter((each) => isCredible(each, site, evidence));
  if (credible.length === 0) return [];
  const { from } = credible.reduce((a, b) => (votes(b.from, b.to) > votes(a.from, a.to) ? b : a));
  const { known } = under.get(from)!;
  let left = credible.filter((each) => each.from === from);
  const prefer = (test: (each: Candidate) => boolean): void => {
    if (left.some(test)) left = left.filter(test);
  };

  // A report that lies in a package, and mostly fits it, is about that package alone.
  const home = site.homes.find((each) => each !== "" && votes(from, each) >= known / 2);
  if (home !== undefined) left = left.filter(({ to }) => to === home);
  prefer(({ to }) => votes(from, to) === known);
  for (const each of site.homes) {
    prefer(({ to }) => to === each && votes(from, to) > known / 2);
    prefer(({ to }) => to.startsWith(each));
  }
  return left.map(({ path }) => path);
}

/** For each name in the report, the files that it can stand for. */
export function placeFiles(
  { records, sources }: Report,
  site: Site,
  index: PathIndex,
): Map<string, string[]> {
  const fullNames = new Map(
    Array.from(records.keys(), (name) => [
      name,
      withoutClimb(withSource(plainName(name), sources, index), site, index),
    ]),
  );
  const candidates = new Map(
    Array.from(fullNames.values(), (name) => [name, candidatesOf(name, site, index)]),
  );
  const evidence = gather(candidates);
  return new Map(
    Array.from(fullNames, ([name, full]) => [name, choose(candidates.get(full)!, site, evidence)]),
  );
}
