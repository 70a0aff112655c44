import { InputError } from "../base/errors.js";
import { count } from "../base/text.js";
import { DAY, dateOf, type Revision } from "../repository/commit.js";
import { orNull, readGit } from "../repository/git.js";
import { readChain } from "../repository/history/read-commits.js";
import { readFuture, type Reader } from "../repository/history/read-history.js";
import { replay } from "../repository/history/replay.js";
import { requireRevision, type Repository } from "../repository/open-repository.js";
import type { RunnerOptions } from "../tasks/task.js";
import { GAPS, takeSnapshot } from "./snapshot.js";
import type { Snapshot } from "./tracked.js";

export const DEFAULT_DAYS = 365;
export const MAX_DAYS = 36_500;

/** A snapshot, and what happened to it afterwards. */
export type Sample = Snapshot & {
  readonly revision: Revision;
  /** For each function, the later fixes that touched it, as numbers that tell them apart. */
  readonly laterFixes: readonly (readonly number[])[];
  /** The time up to which fixes were counted. */
  readonly until: number;
};

/** When to measure: at `rev`, or else `days` before the tip, and then every `days` further back. */
export type Dates = { readonly rev?: string; readonly days: number; readonly snapshots: number };

async function requireAncestor(repository: Repository, rev: string, tip: Revision): Promise<Revision> {
  const revision = await requireRevision(repository, rev);
  const question = ["merge-base", "--is-ancestor", revision.hash, tip.hash];
  if (revision.hash !== tip.hash && (await readGit(repository, question).catch(orNull)) !== null)
    return revision;
  throw new InputError(
    `No commit up to HEAD follows ${rev} in ${repository.name}, so there are no later fixes. ` +
      "--rev names the earlier commit to measure; leave it out to go back from HEAD.",
  );
}

/** The commits to measure, newest first and on different dates. */
export async function chooseRevisions(
  repository: Repository,
  tip: Revision,
  { rev, days, snapshots }: Dates,
): Promise<Revision[]> {
  const given = rev === undefined ? [] : [await requireAncestor(repository, rev, tip)];
  const start = given[0] ?? tip;
  const chain = await readChain(repository, start.hash);
  const byDate = new Map(given.map((revision) => [dateOf(revision.time), revision]));
  for (let back = 1; back <= snapshots - given.length; back++) {
    const revision = chain.find(({ time }) => time <= start.time - back * days * DAY);
    if (revision && !byDate.has(dateOf(revision.time))) byDate.set(dateOf(revision.time), revision);
  }
  if (byDate.size > 0) return [...byDate.values()];
  throw new InputError(
    `${repository.name} has ${count(Math.floor((tip.time - chain.at(-1)!.time) / DAY), "day")} of history, too few to go back ${days}. ` +
      (repository.shallow ? 'It is a shallow clone: try "git fetch --unshallow".' : "Give a smaller --days."),
  );
}

/** Measures a revision as a scan would have then, and only afterwards looks at the fixes that followed. */
export async function takeSample(
  reader: Reader,
  { revision, tip, days }: { readonly revision: Revision; readonly tip: Revision; readonly days: number },
  runner: RunnerOptions,
): Promise<Sample> {
  const snapshot = await takeSnapshot(reader, revision, runner);
  const future = await readFuture(reader, revision, tip, days);
  if (typeof future === "string") throw new InputError(GAPS[future]);
  const isFix = (step: number): boolean => future.counts[step]! && future.commits[step]!.isFix;
  const laterFixes = replay(snapshot.files, future.changes, "forwards").flatMap(({ units }) =>
    units.map((steps) => steps.filter(isFix)),
  );
  const until = Math.min(revision.time + days * DAY, tip.time);
  const passed = Math.floor((until - revision.time) / DAY);
  const notes = [...snapshot.notes];
  if (passed < days) {
    notes.push(`Only ${count(passed, "day")} of history follow ${dateOf(revision.time)}, not ${days}.`);
  }
  if (future.skipped.length > 0)
    notes.push(`Later fixes to ${future.skipped.join(", ")} are not counted: this partial clone lacks them.`);
  return { ...snapshot, revision, laterFixes, until, notes };
}

export const countFixes = ({ laterFixes }: Pick<Sample, "laterFixes">): number =>
  new Set(laterFixes.flat()).size;
