import { confusion, confusionMeasures, type ConfusionMeasures } from "./confusion.js";
import { effortMeasuresOf, type EffortMeasures } from "./effort.js";
import { aucOf, averagePrecisionOf, initialFalseAlarmsOf } from "./order.js";
import { effortsOf, tieGroups, type Outcomes, type TieGroups } from "./tie-groups.js";

export { effortCurve, type EffortPoint } from "./effort.js";
export { auc } from "./order.js";

/** A measure that the data leaves undefined is null. */
export type Measures = Readonly<Record<"auc" | "averagePrecision" | "initialFalseAlarms", number | null>> &
  ConfusionMeasures &
  EffortMeasures;

export type Ranking = {
  readonly y: Outcomes;
  /** Higher is riskier. */
  readonly scores: ArrayLike<number>;
  readonly flagged: Outcomes;
  /** Lines of code. Without them the effort measures are null. */
  readonly size?: ArrayLike<number> | null;
};

/** Every measure of a ranking and its flags, from one sort. */
export function measureRanking({ y, scores, flagged, size: given }: Ranking): Measures {
  const size = given ? effortsOf(given) : null;
  return measuresOf(tieGroups(y, scores, size), { y, flagged, size });
}

/** The same for a ranking that is sorted already, and whose sizes are efforts. */
export function measuresOf(
  groups: TieGroups,
  { y, flagged, size = null }: Omit<Ranking, "scores">,
): Measures {
  return {
    auc: aucOf(groups),
    averagePrecision: averagePrecisionOf(groups),
    ...confusionMeasures(confusion(y, flagged)),
    ...effortMeasuresOf(groups, y, size),
    initialFalseAlarms: initialFalseAlarmsOf(groups),
  };
}
