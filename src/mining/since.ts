import { InputError } from "../base/errors.js";
import type { Revision } from "../repository/commit.js";
import { orNull, readGit } from "../repository/git.js";
import { readDiffs } from "../repository/history/read-diffs.js";
import type { Reader } from "../repository/history/read-history.js";
import { replay } from "../repository/history/replay.js";
import type { FileChange } from "../repository/history/parse-diffs.js";
import { requireRevision } from "../repository/open-repository.js";
import { GAPS } from "./snapshot.js";
import type { Snapshot } from "./tracked.js";

/** What a revision has changed since it left the branch `since`. */
export async function readBranch(
  { repository, cache }: Reader,
  revision: Revision,
  since: string,
): Promise<readonly FileChange[]> {
  const other = await requireRevision(repository, since);
  const base = await readGit(repository, ["merge-base", other.hash, revision.hash]).catch(orNull);
  if (base === null) {
    const hint = repository.shallow ? ' This is a shallow clone: try "git fetch --unshallow".' : "";
    throw new InputError(`${since} shares no history with the scanned commit.${hint}`);
  }
  const diffs = await readDiffs(repository, [{ hash: revision.hash, parent: base.trim() }], cache);
  if (!diffs || diffs.skipped.length > 0)
    throw new InputError(`Cannot compare with ${since}. ${GAPS.partial}`);
  return diffs.changes[0]!;
}

/** For each function, whether the branch wrote or changed its code. */
export function touchedBy(branch: readonly FileChange[], { files }: Snapshot): boolean[] {
  return replay(files, [branch], "backwards").flatMap(({ units }) => units.map((steps) => steps.length > 0));
}
