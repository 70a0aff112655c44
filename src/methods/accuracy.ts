import type { Scores } from "../parts/contracts/parts.js";
import type { Project } from "../tables/project.js";
import { rankBySize } from "../parts/learners/size.js";
import { indicesWhere, sum, take } from "../math/vector.js";
import { effortCurveOf } from "../measures/effort.js";
import { tieGroups } from "../measures/tie-groups.js";
import { measureRanking, type EffortPoint, type Measures } from "../measures/measure-ranking.js";
import {
  brierScore,
  calibrationError,
  coverageMeasures,
  type CoverageMeasures,
} from "../measures/uncertainty.js";
import type { Decisions } from "./decide.js";

export type Judged = { readonly measures: Measures; readonly effortCurve: readonly EffortPoint[] };

/** How a ranking did on the target's own labels. */
export type Accuracy = {
  /** The rows measured: those with a label that training never saw. */
  readonly rows: number;
  readonly defective: number;
  readonly method: Judged;
  /** The size baseline on the same rows; null without a size column. */
  readonly size: Judged | null;
  readonly calibration: { readonly brier: number | null; readonly error: number | null } | null;
  readonly coverage: CoverageMeasures | null;
};

export function measureAccuracy(
  { labels, size }: Project,
  decisions: Decisions,
  seen: ReadonlySet<number>,
): Accuracy | null {
  if (!labels) return null;
  const rows = indicesWhere(labels.length, (i) => labels[i] !== null && !seen.has(i));
  if (rows.length === 0) return null;
  const y = new Uint8Array(rows.length).map((_, i) => (labels[rows[i]!] ? 1 : 0));
  const lines = size && take(size.values, rows);
  const judge = (all: Scores): Judged => {
    const scores = take(all.scores, rows);
    const groups = tieGroups(y, scores, lines);
    return {
      measures: measureRanking({ y, scores, flagged: take(all.flagged, rows), size: lines }, groups),
      effortCurve: lines ? effortCurveOf(groups) : [],
    };
  };
  const { priority, flagged, calibrated, verdicts } = decisions;
  const risk = take(decisions.risk, rows);
  return {
    rows: rows.length,
    defective: sum(y),
    method: judge({ scores: priority, flagged }),
    size: size && judge(rankBySize(size.values, 1)),
    calibration: calibrated ? { brier: brierScore(y, risk), error: calibrationError(y, risk) } : null,
    coverage:
      verdicts &&
      coverageMeasures(
        y,
        Array.from(rows, (i) => verdicts[i]!),
      ),
  };
}
