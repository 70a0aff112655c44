import type { FixCommit, RankedUnit, ScanResult } from "../../ranking/results.js";

/** A scan as a page carries it. Paths, reasons and commits repeat, so units hold their positions in lists. */
export type PackedCode = Pick<ScanResult, "repository" | "forge" | "revision" | "unit" | "unread"> & {
  /** How many units the scan listed. `--top` leaves fewer in the page. */
  readonly listed: number;
  /** The last rank of each colour but grey. */
  readonly tiers: readonly number[];
  readonly folders: readonly Pick<RankedUnit, "rank" | "path" | "lines" | "reasons">[];
  readonly texts: readonly string[];
  readonly commits: readonly FixCommit[];
  readonly units: readonly (readonly [
    rank: number,
    name: string,
    path: number,
    startLine: number,
    endLine: number,
    lines: number,
    complexity: number,
    edits: number,
    score: number,
    reasons: readonly number[],
    fixes: readonly number[],
    optional: Pick<RankedUnit, "coverage" | "flagged">,
  ])[];
};

export type Unit = RankedUnit & {
  /** Its colour, from 0 for the riskiest. */
  readonly tier: number;
};

export function unpackUnits({ units, texts, commits, tiers }: PackedCode): Unit[] {
  return units.map(
    ([rank, name, path, startLine, endLine, lines, complexity, edits, score, reasons, fixes, optional]) => ({
      rank,
      name,
      path: texts[path]!,
      startLine,
      endLine,
      lines,
      complexity,
      edits,
      score,
      reasons: reasons.map((i) => texts[i]!),
      fixes: fixes.map((i) => commits[i]!),
      tier: tiers.filter((last) => last < rank).length,
      ...optional,
    }),
  );
}
