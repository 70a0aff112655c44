import { InputError } from "../base/errors.js";
import { count } from "../base/text.js";
import type { RepositoryOptions, RepositoryReader } from "../mining/read-options.js";
import { scoreCommits } from "../ranking/change-risk.js";
import { readGit, type Git } from "../repository/git.js";
import { measureFiles } from "../repository/measure-files.js";
import { requireRevision } from "../repository/open-repository.js";
import { findForge } from "../repository/remotes.js";
import type { CommitsResult } from "./results.js";

/** As git reads it: a side that is left out is HEAD. */
function endsOf(range: string): [string, string] {
  const ends = range.split("..");
  if (ends.length !== 2 || range.includes("..."))
    throw new InputError(
      `--commits takes a range such as v1.2..main, not ${JSON.stringify(range)}. For one commit, give --rev.`,
    );
  return [ends[0] || "HEAD", ends[1] || "HEAD"];
}

type Listed = { readonly hash: string; readonly isMerge: boolean; readonly subject: string };

/** Subjects are as they were written. The history's own lack a ticket's key or a tag at their start. */
async function listRange(git: Git, first: string, tip: string): Promise<Listed[]> {
  const format = ["--encoding=UTF-8", "--format=%x00%H%x00%P%x00%s%x00"];
  const listing = await readGit(git, ["rev-list", ...format, tip, `^${first}`, "--"]);
  return [...listing.matchAll(/\0(\w+)\0([\w ]*)\0([^\0]*)\0/g)].map(([, hash, parents, subject]) => ({
    hash: hash!,
    isMerge: parents!.includes(" "),
    subject: subject!,
  }));
}

/** Ranks each commit of a range by its own past. */
export async function reviewCommits(
  reader: RepositoryReader,
  range: string,
  options: RepositoryOptions,
): Promise<CommitsResult> {
  const { repository, cache } = reader;
  const [first, tip] = await Promise.all(endsOf(range).map((rev) => requireRevision(repository, rev)));
  const listed = await listRange(repository, first!.hash, tip!.hash);
  const subjects = new Map(
    listed.flatMap(({ hash, isMerge, subject }) => (isMerge ? [] : [[hash, subject]])),
  );
  const hashes = [...subjects.keys()];
  const forge = await findForge(repository);
  const result = { kind: "review-commits", repository: repository.name, forge, range } as const;
  const merges = listed.length - hashes.length;
  const leftOut =
    merges > 0
      ? [`Left out ${count(merges, "merge")}. --rev reviews a merge as the branch that it brought in.`]
      : [];
  if (hashes.length === 0) return { ...result, commits: [], notes: leftOut };

  const code = await measureFiles({ ...repository, commit: tip!.hash }, repository.prefix, cache, options);
  const { commits, notes } = await scoreCommits(reader, code, tip!.hash, hashes);
  const unscored = hashes.length - commits.length;
  return {
    ...result,
    commits: commits
      .toReversed()
      .sort((a, b) => b.score - a.score)
      .map(({ hash, linesAdded, score, reasons }, place) => ({
        hash,
        subject: subjects.get(hash)!,
        linesAdded,
        rank: place + 1,
        score,
        reasons,
      })),
    notes: [
      ...(code.unread.note ? [code.unread.note] : []),
      ...code.notes,
      ...notes,
      ...(unscored > 0 ? [`Left out ${count(unscored, "commit")} whose parent this clone lacks.`] : []),
      ...leftOut,
      ...reader.bugNotes(),
    ],
  };
}
