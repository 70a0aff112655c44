import type { FixCommit } from "../ranking/results.js";
import type { Exclusion } from "../repository/exclusion.js";
import type { Forge } from "../repository/forge.js";

export const FINDING_KINDS = ["rewrites-fix", "missing-companion", "untested", "grew"] as const;

export type FindingKind = (typeof FINDING_KINDS)[number];

/** A fact about a change that a reviewer can act on. */
export type Finding = {
  readonly kind: FindingKind;
  /** For `missing-companion`, the file that did not change. */
  readonly path: string;
  /** A changed line, or null for `missing-companion`. */
  readonly line: number | null;
  /** One or two sentences of plain text. */
  readonly text: string;
  /** For `missing-companion`, the changed file that it goes with, and a changed line of that. */
  readonly beside?: { readonly path: string; readonly line: number };
};

/** A function, or the logic around functions, that a change wrote, altered or removed. */
export type ChangedUnit = {
  /** From the root of the repository. A deleted unit's path and lines are those from before the change. */
  readonly path: string;
  readonly name: string;
  readonly change: "added" | "changed" | "deleted";
  /** A line of it that git's diff shows as added or, where there is none, the place of a deleted one. */
  readonly line: number;
  readonly startLine: number;
  readonly endLine: number;
  /** As git's diff counts them. */
  readonly linesAdded: number;
  readonly linesDeleted: number;
  /** McCabe's cyclomatic complexity. Null on the side where the unit does not exist. */
  readonly complexityBefore: number | null;
  readonly complexity: number | null;
  /** The fixes that touched it in the two years before the change, newest first. */
  readonly fixes: readonly FixCommit[];
  /** Its place within this change, from 1. */
  readonly rank: number;
  /** Higher is riskier. It gives an order, and is not a probability. */
  readonly score: number;
  /** Short phrases: first what changed in it, then its past. */
  readonly reasons: readonly string[];
};

export type ReviewResult = {
  readonly kind: "review";
  readonly repository: string;
  /** The site that hosts it, if a remote is on a known one. */
  readonly forge: Forge | null;
  /** What was reviewed, as a phrase such as "the staged changes". */
  readonly subject: string;
  /** The commit that the change starts from, or null if there is none. */
  readonly base: string | null;
  /** The commit that it ends at, or null for uncommitted work. */
  readonly revision: string | null;
  /** How many files of any kind changed. It is 0 only if nothing did. */
  readonly files: number;
  /** The change model's score and its reasons. Null and empty if no source code that is read changed. */
  readonly score: number | null;
  readonly reasons: readonly string[];
  /** From 0 to 100, among this repository's recent changes. It is 0 with no score, and null if nothing changed or there are too few. */
  readonly percentile: number | null;
  readonly among: { readonly kind: "commits" | "branches"; readonly count: number } | null;
  /** In rank order. */
  readonly units: readonly ChangedUnit[];
  readonly findings: readonly Finding[];
  /** Each changed source file that no unit accounts for. */
  readonly unread: readonly Exclusion[];
  /** The files that have changed units, and in which imports, constants or declarations changed too. */
  readonly outside: readonly string[];
  /** How the change fails `failAbove` and `failOn`, as sentences. The command then exits with 3. */
  readonly failures: readonly string[];
  readonly notes: readonly string[];
};

export type RankedCommit = {
  readonly hash: string;
  readonly subject: string;
  readonly linesAdded: number;
  readonly rank: number;
  readonly score: number;
  readonly reasons: readonly string[];
};

export type CommitsResult = {
  readonly kind: "review-commits";
  readonly repository: string;
  readonly forge: Forge | null;
  readonly range: string;
  /** In rank order. */
  readonly commits: readonly RankedCommit[];
  readonly notes: readonly string[];
};
