import { dateOf, type Change } from "../repository/commit.js";
import type { FixCommit } from "./results.js";

export const fixCommitOf = ({ hash, time, written }: Change): FixCommit => ({
  hash,
  date: dateOf(time),
  subject: written,
});
