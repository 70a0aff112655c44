import { InputError } from "../base/errors.js";
import { count, listNames } from "../base/text.js";
import type { Choices } from "../repository/choices.js";
import type { Revision } from "../repository/commit.js";
import { compareCode, type CodeChange, type UnitChange } from "../repository/compare-units.js";
import { orNull, readGit } from "../repository/git.js";
import { compareTrees, pathOf } from "../repository/history/list-changes.js";
import type { HistoryReader } from "../repository/history/read-history.js";
import { measureFiles } from "../repository/measure-files.js";
import { requireRevision, type Repository } from "../repository/open-repository.js";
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

/** How a snapshot's code differs from that of an earlier commit. */
export async function compareWith(
  reader: HistoryReader,
  base: string,
  snapshot: Snapshot,
  choices: Choices = {},
): Promise<CodeChange> {
  const { repository, cache, jobs } = reader;
  const { prefix, signal } = repository;
  const comparison = { hash: snapshot.revision!.hash, parents: [base] };
  const compared = await compareTrees(repository, [comparison], (path) => path.startsWith(prefix)).catch(
    orNull,
  );
  if (!compared) throw new InputError(`Cannot compare the two commits. ${GAPS.partial}`);
  const before = await measureFiles({ ...repository, commit: base }, prefix, cache, {
    ...choices,
    jobs,
    signal,
  });
  const change = compareCode(before, snapshot, compared.listings[0]![0]!);
  const isDismissed = ({ file, before: old }: UnitChange): boolean =>
    snapshot.excluded.some(({ path, name }) => path === pathOf(file) && name === old!.name);
  return { ...change, units: change.units.filter((unit) => unit.after ?? !isDismissed(unit)) };
}

/** For each function, whether the change wrote or altered it. */
export function changedFunctions({ units }: CodeChange, { files }: Snapshot): boolean[] {
  const changed = new Set(units.map(({ after }) => after));
  return files.flatMap((file) => file.units.map((unit) => changed.has(unit)));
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
