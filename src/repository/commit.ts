export type Revision = {
  readonly hash: string;
  /** When it was committed, in seconds since 1970. */
  readonly time: number;
};

/** One piece of work: a commit, or a small pull request under the hash of its merge. */
export type Change = {
  readonly hash: string;
  /** When it was made, which a rebase or a later merge does not move. */
  readonly time: number;
  readonly author: string;
  /** Without a ticket's key or a request's number, for rules to read. */
  readonly subject: string;
  /** The subject as its author wrote it, for people to read. */
  readonly written: string;
  readonly isFix: boolean;
  /** The commits that its message blames, perhaps by short hashes. */
  readonly culprits: readonly string[];
};

export const DAY = 86_400;
export const YEAR: number = 365 * DAY;

/** The UTC date of a commit's time, as YYYY-MM-DD. */
export function dateOf(time: number): string {
  return new Date(time * 1000).toISOString().slice(0, 10);
}
