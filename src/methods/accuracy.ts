import type { Scores } from "../parts/contracts/parts.js";
import type { Project } from "../tables/project.js";
import { rankBySize } from "../parts/learners/size.js";
import { indicesWhere, sum, take } from "../math/vector.js";
import { effortCurveOf } from "../measures/effort.js";
import { aucOf, averagePrecisionOf } from "../measures/order.js";
import { effortsOf, tieGroups } from "../measures/tie-groups.js";
import { measuresOf, type EffortPoint, type Measures } from "../measures/measure-ranking.js";
import {
  brierScore,
  calibrationError,
  coverageMeasures,
  type CoverageMeasures,
} from "../measures/uncertainty.js";
import { flagWithin, type Decisions } from "./decide.js";

export type Judged = { readonly measures: Measures; readonly effortCurve: readonly EffortPoint[] };

/** How a ranking did on the target's own labels. */
export type Accuracy = {
  /** The rows measured: those with a label that training never saw. */
  readonly rows: number;
  readonly defective: number;
  readonly method: Judged;
  /** The size baseline on the same rows; null without a size column. */
  readonly size: Judged | null;
  /** With a budget: the smallest modules first, which is the baseline for an order per line. */
  readonly smallestFirst?: Judged;
  readonly calibration: { readonly brier: number | null; readonly error: number | null } | null;
  readonly coverage: CoverageMeasures | null;
};

export function measureAccuracy(
  { labels, size }: Project,
  decisions: Decisions,
  seen: ReadonlySet<number>,
  budget: number | undefined,
): Accuracy | null {
  if (!labels) return null;
  const rows = indicesWhere(labels.length, (i) => labels[i] !== null && !seen.has(i));
  if (rows.length === 0) return null;
  const y = new Uint8Array(rows.length).map((_, i) => (labels[rows[i]!] ? 1 : 0));
  const efforts = size && effortsOf(size.values);
  const lines = efforts && take(efforts, rows);
  const judge = (all: Scores, priority: Float64Array = all.scores): Judged => {
    const groups = tieGroups(y, take(priority, rows), lines);
    const byScore = priority === all.scores ? groups : tieGroups(y, take(all.scores, rows));
    const measures = measuresOf(groups, { y, flagged: take(all.flagged, rows), size: lines });
    return {
      measures: { ...measures, auc: aucOf(byScore), averagePrecision: averagePrecisionOf(byScore) },
      effortCurve: lines ? effortCurveOf(groups) : [],
    };
  };
  const smallestFirst = (share: number): Judged => {
    const { scores } = rankBySize(size!.values, -1);
    return judge({ scores, flagged: flagWithin(share, scores, efforts!) });
  };
  const { priority, calibrated, verdicts } = decisions;
  const risk = take(decisions.risk, rows);
  return {
    rows: rows.length,
    defective: sum(y),
    method: judge(decisions, priority),
    size: size && judge(rankBySize(size.values, 1)),
    ...(budget !== undefined && { smallestFirst: smallestFirst(budget) }),
    calibration: calibrated ? { brier: brierScore(y, risk), error: calibrationError(y, risk) } : null,
    coverage:
      verdicts &&
      coverageMeasures(
        y,
        Array.from(rows, (i) => verdicts[i]!),
      ),
  };
}
