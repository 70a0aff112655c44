// What the options ask to review: from which commit, and up to what.
import { InputError } from "../base/errors.js";
import { findBase } from "../mining/since.js";
import type { Revision } from "../repository/commit.js";
import { readGit } from "../repository/git.js";
import { findRevision, requireRevision, type Repository } from "../repository/open-repository.js";
import type { Ends } from "../repository/change/list-work.js";

export type Wanted = { readonly staged?: boolean; readonly since?: string; readonly rev?: string };

export type Range = Ends & {
  /** The commit at `from`, or null if that is the empty tree. */
  readonly base: string | null;
  readonly revision: Revision | null;
  readonly kind: "commit" | "branch";
  /** As a phrase. */
  readonly subject: string;
};

async function startingAt(
  repository: Repository,
  base: string | null,
): Promise<Pick<Range, "base" | "from">> {
  // Without -w, this only works out the hash, which depends on the repository's hash function.
  return { base, from: base ?? (await readGit(repository, ["hash-object", "-t", "tree", "--stdin"])).trim() };
}

/** A merge is reviewed as the branch that it brought in. */
async function oneCommit(repository: Repository, revision: Revision): Promise<Range> {
  const { hash } = revision;
  const subject = `commit ${hash.slice(0, 10)}`;
  // The stored commit names its parents also where a shallow clone hides them.
  const [heading] = (await readGit(repository, ["cat-file", "commit", hash])).split("\n\n", 1);
  const [parent = null, ...others] = heading!.match(/(?<=^parent )\w+$/gm) ?? [];
  if (parent && repository.shallow && !(await findRevision(repository, parent))) {
    throw new InputError(
      `This shallow clone lacks the parent of ${subject}, so it cannot tell what changed. Try "git fetch --unshallow".`,
    );
  }
  const kind = others.length > 0 ? "branch" : "commit";
  return { ...(await startingAt(repository, parent)), to: { commit: hash }, revision, kind, subject };
}

export async function findRange(repository: Repository, { staged, since, rev }: Wanted): Promise<Range> {
  if (staged && rev !== undefined) throw new InputError("Give --staged or --rev, not both.");
  if (!repository.hasWorkTree && (staged || (rev ?? since) === undefined))
    throw new InputError(`${repository.name} has no working tree. Give --rev, --since or --commits.`);
  const uncommitted = { to: staged ? "index" : "disk", revision: null } as const;
  if (since !== undefined) {
    const tip = await requireRevision(repository, rev ?? "HEAD");
    const start = await startingAt(repository, await findBase(repository, tip, since));
    const isCommitted = rev !== undefined || !repository.hasWorkTree;
    const end = isCommitted ? { to: { commit: tip.hash }, revision: tip } : uncommitted;
    return { ...start, ...end, kind: "branch", subject: `the changes since ${since}` };
  }
  if (rev !== undefined) return oneCommit(repository, await requireRevision(repository, rev));
  const start = await startingAt(repository, (await findRevision(repository, "HEAD"))?.hash ?? null);
  return {
    ...start,
    ...uncommitted,
    kind: "commit",
    subject: `the ${staged ? "staged" : "uncommitted"} changes`,
  };
}
