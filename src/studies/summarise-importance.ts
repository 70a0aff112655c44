import { groupBy } from "../base/group.js";
import { mean } from "../math/vector.js";
import type { Importance } from "../methods/importance.js";
import { meanInterval, type Interval } from "../statistics/describe.js";
import { scottKnottEsd } from "../statistics/scott-knott.js";
import { metricKey } from "../tables/column-names.js";
import type { Outcome } from "./summarise.js";

/** A metric's mean over the targets that have it. With one target, its repeats stand for them. */
export type MethodImportance = Importance & {
  readonly method: string;
  readonly interval: Interval | null;
  /** Its Scott-Knott ESD group among the method's metrics, where 1 matters most. Null with a single value. */
  readonly esdGroup: number | null;
};

const byMetric = (all: readonly Importance[]): Importance[][] =>
  groupBy(all, ({ metric }) => metricKey(metric));

export const meanImportance = (all: readonly Importance[]): Importance[] =>
  byMetric(all).map((own) => ({ metric: own[0]!.metric, aucLost: mean(own.map(({ aucLost }) => aucLost)) }));

/** One method's metrics, the most important first. */
export function summariseImportance(outcomes: readonly Outcome[]): MethodImportance[] {
  const method = outcomes[0]![0].arm.recipe.name;
  const targets = groupBy(outcomes, ([{ split }]) => split.target.name).map((own) =>
    own.flatMap(([, trials]) => trials),
  );
  const blocks = targets.length > 1 ? targets : targets[0]!.map((trial) => [trial]);
  const metrics = byMetric(
    blocks.flatMap((trials) => meanImportance(trials.flatMap(({ importance = [] }) => importance))),
  );
  const samples = metrics.map((own) => own.map(({ aucLost }) => aucLost));
  const groups =
    samples.length > 0 && samples.every(({ length }) => length > 1) ? scottKnottEsd(samples) : [];
  return samples
    .map((values, j) => ({
      method,
      metric: metrics[j]![0]!.metric,
      aucLost: mean(values),
      interval: meanInterval(values),
      esdGroup: groups[j] ?? null,
    }))
    .sort((a, b) => b.aucLost - a.aucLost);
}
