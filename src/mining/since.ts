import { InputError } from "../base/errors.js";
import { count, listNames } from "../base/text.js";
import type { Choices } from "../repository/choices.js";
import type { Revision } from "../repository/commit.js";
import { compareCode, type CodeChange, type UnitChange } from "../repository/compare-units.js";
import { orNull, readGit, type Git } from "../repository/git.js";
import { pathOf } from "../repository/history/list-changes.js";
import { unlessPartial, type HistoryReader } from "../repository/history/read-history.js";
import { measureFiles } from "../repository/measure-files.js";
import { requireRevision, type Repository } from "../repository/open-repository.js";
import { listWork, type Ends, type Work } from "../repository/change/list-work.js";
import { hunksOf, unitLines } from "../repository/change/unit-lines.js";
import { GAPS } from "./snapshot.js";
import type { Snapshot } from "./tracked.js";

/** The commit at which a revision left the branch `since`. */
export async function findBase(repository: Repository, revision: Revision, since: string): Promise<string> {
  const other = await requireRevision(repository, since);
  const base = await readGit(repository, ["merge-base", other.hash, revision.hash]).catch(orNull);
  if (base !== null) return base.trim();
  const hint = repository.shallow ? ' This is a shallow clone: try "git fetch --unshallow".' : "";
  throw new InputError(`${since} shares no history with the commit that is read.${hint}`);
}

/** Lists what differs between two ends, or says that a partial clone cannot. */
export async function listChange(git: Git, ends: Ends): Promise<Work> {
  const work = await unlessPartial(git, listWork(git, ends));
  if (work === "partial") throw new InputError(`Cannot tell what changed. ${GAPS.partial}`);
  return work;
}

/** `lines` has a changed line for each of the snapshot's functions that was written or altered, and else 0. */
type Since = CodeChange & { readonly lines: readonly number[] };

/** How a snapshot's code differs from that of an earlier commit. */
export async function compareWith(
  { repository, cache, jobs }: HistoryReader,
  base: string,
  snapshot: Snapshot,
  choices: Choices,
): Promise<Since> {
  const { prefix, signal } = repository;
  const work = await listChange(repository, { from: base, to: { commit: snapshot.revision!.hash } });
  const inside = work.files.filter(({ before, after }) =>
    [before, after].some((side) => side?.path.startsWith(prefix)),
  );
  const before = await measureFiles({ ...repository, commit: base }, prefix, cache, {
    ...choices,
    jobs,
    signal,
  });
  const change = compareCode(before, snapshot, inside);
  const hunks = await hunksOf(repository, change.files, inside);
  const lineOf = new Map(
    change.units.map((unit) => [unit.after, unitLines(unit, hunks.get(unit.file)!).line]),
  );
  return {
    ...change,
    lines: snapshot.files.flatMap(({ units }) => units.map((unit) => lineOf.get(unit) ?? 0)),
  };
}

/** All that changed and that a list of the changed functions cannot show. */
export function changeNotes({ units, moved, outside, unread }: CodeChange, since: string): string[] {
  const named = (changes: readonly UnitChange[]): string[] =>
    changes.map(({ file, before }) => `${before!.name} (${pathOf(file)})`);
  const note = (what: string, names: readonly string[]): string[] =>
    names.length > 0 ? [`Since ${since}, ${what}: ${listNames(names)}.`] : [];
  const deleted = units.filter(({ after }) => !after);
  const were = (amount: number, noun: string): string =>
    `${count(amount, noun)} ${amount === 1 ? "was" : "were"}`;
  const notes = [
    ...note(`${were(deleted.length, "function")} deleted`, named(deleted)),
    ...note(`${were(moved.length, "function")} moved to another file`, named(moved)),
    ...note(`code outside the functions changed in ${count(outside.length, "file")}`, outside),
    ...note(
      `${were(unread.length, "file")} changed but not read`,
      unread.map(({ path, reason }) => `${path} (${reason})`),
    ),
  ];
  return notes.length + units.length > 0 ? notes : [`No function has changed since ${since}.`];
}
