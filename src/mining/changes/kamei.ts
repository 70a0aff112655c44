import { posix } from "node:path";
import { mean, sum } from "../../math/vector.js";
import { DAY } from "../../repository/commit.js";
import { pathOf } from "../../repository/history/list-changes.js";
import { changedFiles, earlierCommits, type Features } from "./change-features.js";
import { Experience } from "./experience.js";
import type { Traced } from "./trace-changes.js";

/** In the order of Kamei et al., "A Large-Scale Empirical Study of Just-in-Time Quality Assurance" (2013), table 1. */
export const KAMEI_COLUMNS: readonly string[] =
  "ns nd nf entropy la ld lt fix ndev age nuc exp rexp sexp".split(" ");

/** A subsystem is a folder at the top. */
const subsystemOf = (path: string): string => path.slice(0, path.indexOf("/") + 1);

/**
 * H = −Σ pₖ log₂ pₖ, where pₖ is a file's share of the changed lines.
 *
 * @example
 * entropyOf([30, 20, 10]); // 1.46
 */
export function entropyOf(lines: readonly number[]): number {
  const total = sum(lines);
  return sum(lines.map((part) => (part / total) * Math.log2(total / part)));
}

/**
 * Gives a function that works out the columns of Kamei et al. that `featuresOf` lacks. It counts each author's
 * commits, so it must see all of them, oldest first.
 */
export function kameiCounter(prefix: string): (commit: Traced) => Features {
  const byAuthor = new Map<string, Experience>();
  return (commit) => {
    const { time, work, workAt } = commit;
    const files = changedFiles(commit);
    const paths = files.map((file) => pathOf(file).slice(prefix.length));
    const subsystems = [...new Set(paths.map(subsystemOf))];
    const earlier = earlierCommits(commit).map(workAt);
    const ages = files.flatMap(({ earlier }) => earlier.slice(-1).map((last) => time - workAt(last).time));
    const { author } = work!.change;
    const experience = byAuthor.get(author) ?? byAuthor.set(author, new Experience()).get(author)!;
    const own = experience.at(time, subsystems);
    if (files.length > 0) experience.add(time, subsystems);
    return {
      ns: subsystems.length,
      nd: new Set(paths.map((path) => posix.dirname(path))).size,
      entropy: entropyOf(files.map(({ diff }) => diff.before.changed + diff.after.changed)),
      lt: files.length > 0 ? mean(files.map(({ diff }) => diff.before.size)) : 0,
      ndev: new Set(earlier.map(({ change }) => change.author)).size,
      age: ages.length > 0 ? Math.max(0, mean(ages)) / DAY : 0,
      nuc: earlier.length,
      ...own,
    };
  };
}
