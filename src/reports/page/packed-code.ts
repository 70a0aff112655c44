import type { FixCommit, RankedUnit } from "../../ranking/results.js";

/** A scan as a page carries it. Paths, reasons and commits repeat, so units hold their positions in lists. */
export type PackedCode = {
  readonly repository: string;
  readonly unit: "function" | "file";
  readonly texts: readonly string[];
  readonly commits: readonly FixCommit[];
  readonly units: readonly (readonly [
    rank: number,
    name: string,
    path: number,
    startLine: number,
    lines: number,
    complexity: number,
    edits: number,
    score: number,
    reasons: readonly number[],
    fixes: readonly number[],
    coverage: number | null,
  ])[];
};

export type Unit = Omit<RankedUnit, "endLine"> & {
  /** Its position in `TIERS`. */
  readonly tier: number;
};

/** A unit's tier is set by the share of lines that rank above it. */
export const TIERS = [
  { below: 0.05, name: "Top 5% of lines" },
  { below: 0.1, name: "10%" },
  { below: 0.2, name: "20%" },
  { below: 0.5, name: "50%" },
  { below: Infinity, name: "The rest" },
] as const;

export function unpackUnits({ units, texts, commits }: PackedCode): Unit[] {
  const total = units.reduce((sum, unit) => sum + unit[4], 0) || 1;
  let read = 0;
  return units.map(
    ([rank, name, path, startLine, lines, complexity, edits, score, reasons, fixes, coverage]) => {
      const tier = TIERS.findIndex(({ below }) => read / total < below);
      read += lines;
      return {
        rank,
        name,
        path: texts[path]!,
        startLine,
        lines,
        complexity,
        edits,
        score,
        reasons: reasons.map((i) => texts[i]!),
        fixes: fixes.map((i) => commits[i]!),
        coverage,
        tier,
      };
    },
  );
}
