import { groupBy } from "../base/group.js";
import { mean } from "../math/vector.js";
import { COMPARED, MEASURES, tellingMeasures, type MeasureName } from "../measures/catalogue.js";
import { comparePaired, settle } from "../statistics/compare-paired.js";
import { meanInterval } from "../statistics/describe.js";
import { friedman, nemenyi } from "../statistics/friedman.js";
import { holm } from "../statistics/holm.js";
import { scottKnott, scottKnottEsd } from "../statistics/scott-knott.js";
import type { Comparison, SplitResult } from "./evaluate-result.js";

/** Each method's results on the same splits, in the same order. */
type ByMethod = readonly (readonly SplitResult[])[];

/** One value for each method and target: the mean over the splits on which every method has one. */
function perTarget(methods: ByMethod, measure: MeasureName): { targets: string[]; samples: number[][] } {
  const splits = methods[0] ?? [];
  const complete = [...splits.keys()].filter((i) =>
    methods.every((results) => results[i]![measure] !== null),
  );
  const targetOf = (i: number): string => splits[i]!.target;
  const groups = groupBy(complete, targetOf).sort(([a], [b]) => (targetOf(a!) < targetOf(b!) ? -1 : 1));
  return {
    targets: groups.map(([i]) => targetOf(i!)),
    samples: methods.map((results) => groups.map((group) => mean(group.map((i) => results[i]![measure]!)))),
  };
}

function compareOn(all: ByMethod, measure: MeasureName): Comparison | null {
  const methods = all.filter((results) => results.some((result) => result[measure] !== null));
  const { targets, samples } = perTarget(methods, measure);
  if (methods.length < 2 || targets.length < 2) return null;

  const names = methods.map(([result]) => result!.method);
  const sign = MEASURES[measure].better === "higher" ? 1 : -1;
  const merits = samples.map((values) => values.map((value) => settle(sign * value)));
  const { meanRanks, ...overall } = friedman(merits);
  const { criticalDifference, p } = nemenyi(meanRanks, targets.length);
  const [groups, esdGroups] = [scottKnott(merits), scottKnottEsd(merits)];
  const standings = samples.map((values, j) => ({
    method: names[j]!,
    values,
    mean: mean(values),
    interval: meanInterval(values),
    meanRank: meanRanks[j]!,
    group: groups[j]!,
    esdGroup: esdGroups[j]!,
  }));
  const pairs = names.flatMap((first, a) =>
    names.slice(a + 1).map((second, offset) => {
      const b = a + 1 + offset;
      return { first, second, ...comparePaired(samples[a]!, samples[b]!), nemenyiP: p[a]![b]! };
    }),
  );
  const corrected = holm(pairs.map((pair) => pair.p));
  return {
    measure,
    targets,
    standings: standings.sort((a, b) => a.meanRank - b.meanRank),
    friedman: overall,
    criticalDifference,
    pairs: pairs.map((pair, i) => ({ ...pair, holmP: corrected[i]! })),
  };
}

export function compareMethods(methods: ByMethod): Comparison[] {
  return tellingMeasures(COMPARED, methods.flat()).flatMap((measure) => compareOn(methods, measure) ?? []);
}
