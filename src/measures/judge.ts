// Judges a method's decisions against the labels, for `predict` and for every run of a study.
import { indicesWhere, sum, take } from "../math/vector.js";
import type { Measures, StudyMeasures } from "./catalogue.js";
import { confusion, confusionMeasures } from "./confusion.js";
import {
  bugMeasuresOf,
  effortCurveOf,
  effortMeasuresOf,
  type BugMeasures,
  type EffortMeasures,
  type EffortPoint,
} from "./effort.js";
import { foundCurve, type FoundPoint } from "./found.js";
import { aucOf, averagePrecisionOf, initialFalseAlarmsOf } from "./order.js";
import { tieGroups, type TieGroups } from "./tie-groups.js";
import {
  brierScore,
  calibrationError,
  coverageMeasures,
  type CoverageMeasures,
  type Verdict,
} from "./uncertainty.js";

/** Higher scores are riskier. */
type Flagged = { readonly scores: Float64Array; readonly flagged: Uint8Array };

/** What a method made of some rows. Each list has one entry for each row. */
export type Decided = Flagged & {
  /** The calibrated probability, or else the score brought into the range 0 to 1. */
  readonly risk: Float64Array;
  /** Whether known rows made `risk` a probability. */
  readonly calibrated: boolean;
  readonly verdicts: readonly Verdict[] | null;
  /** What each row takes to read, as `effortsOf` gives it. Null without sizes, as is `perLine`. */
  readonly efforts: Float64Array | null;
  /** The order in which to spend a budget of lines. */
  readonly perLine: Float64Array | null;
};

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
  /** The defective modules found at each whole percent of the modules, in rank order and by size. */
  readonly found?: { readonly method: readonly FoundPoint[]; readonly size: readonly FoundPoint[] | null };
  readonly calibration: { readonly brier: number | null; readonly error: number | null } | null;
  readonly coverage: CoverageMeasures | null;
};

export function takeDecided(all: Decided, rows: Int32Array): Decided {
  const { scores, flagged, risk, calibrated, verdicts, efforts, perLine } = all;
  return {
    scores: take(scores, rows),
    flagged: take(flagged, rows),
    risk: take(risk, rows),
    calibrated,
    verdicts: verdicts && Array.from(rows, (i) => verdicts[i]!),
    efforts: efforts && take(efforts, rows),
    perLine: perLine && take(perLine, rows),
  };
}

/** Each row's number of bugs. Without it, a defective row has one. */
type Counted = { readonly bugs?: Float64Array | undefined };

const inBugs = (
  { popt, recallAt20 }: EffortMeasures,
  read: TieGroups,
  efforts: Float64Array | null,
  { bugs }: Counted,
): BugMeasures => (bugs ? bugMeasuresOf(read, bugs, efforts) : { bugPopt: popt, bugRecallAt20: recallAt20 });

/** AUC and average precision judge the scores. Effort follows `reading`, the order in which rows are read. */
export function judgeRanking(
  y: Uint8Array,
  { scores, flagged, efforts }: Flagged & Pick<Decided, "efforts">,
  {
    reading = scores,
    steps,
    bugs,
  }: Counted & { readonly reading?: Float64Array; readonly steps?: number } = {},
): Judged {
  const read = tieGroups(y, reading, efforts);
  const byScore = reading === scores ? read : tieGroups(y, scores);
  const effort = effortMeasuresOf(read, y, efforts);
  const measures = {
    auc: aucOf(byScore),
    averagePrecision: averagePrecisionOf(byScore),
    ...confusionMeasures(confusion(y, flagged)),
    ...effort,
    ...inBugs(effort, read, efforts, { bugs }),
    initialFalseAlarms: initialFalseAlarmsOf(read),
  };
  return { measures, effortCurve: efforts ? effortCurveOf(read, steps) : [] };
}

const STUDY_CURVE_STEPS = 20;

/** `graded` is false where the risk is only a rank, which no one would read as a probability. */
export function judgeRun(
  y: Uint8Array,
  decided: Decided,
  { graded, costRatio, bugs }: Counted & { readonly graded: boolean; readonly costRatio?: number },
): Judged & { readonly measures: StudyMeasures } {
  const { flagged, risk, verdicts, efforts, perLine } = decided;
  const { measures, effortCurve } = judgeRanking(y, decided, { steps: STUDY_CURVE_STEPS, bugs });
  const read = perLine && tieGroups(y, perLine, efforts);
  const effort = read && effortMeasuresOf(read, y, efforts);
  const counted = effort && inBugs(effort, read, efforts, { bugs });
  const { fn, fp } = confusion(y, flagged);
  const own = {
    perLinePopt: effort?.popt ?? null,
    perLineRecallAt20: effort?.recallAt20 ?? null,
    perLineOpenedAt20: effort?.openedAt20 ?? null,
    perLineInitialFalseAlarms: read && initialFalseAlarmsOf(read),
    perLineBugPopt: counted?.bugPopt ?? null,
    perLineBugRecallAt20: counted?.bugRecallAt20 ?? null,
    brier: graded ? brierScore(y, risk) : null,
    calibrationError: graded ? calibrationError(y, risk) : null,
    cost: costRatio === undefined ? null : (costRatio * fn + fp) / y.length,
  };
  return {
    measures: { ...measures, ...own, ...coverageMeasures(verdicts ? y : [], verdicts ?? []) },
    effortCurve,
  };
}

/** The labelled rows that are not among those `seen` in training, and their labels. */
export function judgedRows(
  labels: readonly (boolean | null)[] | null,
  seen?: ReadonlySet<number>,
): { rows: Int32Array; y: Uint8Array } {
  const rows = indicesWhere(labels?.length ?? 0, (i) => labels![i] !== null && !seen?.has(i));
  return { rows, y: new Uint8Array(rows.length).map((_, i) => Number(labels![rows[i]!])) };
}

/** Judges a target on its `judgedRows`. A `smallestFirst` stands for a budget. */
export function judgeTarget(
  labels: readonly (boolean | null)[] | null,
  all: Decided,
  {
    seen,
    size,
    smallestFirst,
    bugs: allBugs,
  }: Counted & { seen?: ReadonlySet<number>; size?: Flagged; smallestFirst?: Flagged },
): Accuracy | null {
  const { rows, y } = judgedRows(labels, seen);
  if (rows.length === 0) return null;
  const bugs = allBugs && take(allBugs, rows);
  const decided = takeDecided(all, rows);
  const { risk, calibrated, verdicts, efforts, perLine } = decided;
  const baseline = ({ scores, flagged }: Flagged): Judged =>
    judgeRanking(y, { scores: take(scores, rows), flagged: take(flagged, rows), efforts }, { bugs });
  return {
    rows: rows.length,
    defective: sum(y),
    method: judgeRanking(y, decided, { reading: smallestFirst && perLine!, bugs }),
    size: size ? baseline(size) : null,
    ...(smallestFirst && { smallestFirst: baseline(smallestFirst) }),
    found: {
      method: foundCurve(y, smallestFirst ? perLine! : decided.scores),
      size: size ? foundCurve(y, take(size.scores, rows)) : null,
    },
    calibration: calibrated ? { brier: brierScore(y, risk), error: calibrationError(y, risk) } : null,
    coverage: verdicts && coverageMeasures(y, verdicts),
  };
}
