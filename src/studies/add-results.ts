import { InputError } from "../base/errors.js";
import { groupBy } from "../base/group.js";
import { VERSION } from "../base/package.js";
import { count, listNames } from "../base/text.js";
import { MEASURE_NAMES, type StudyMeasures } from "../measures/catalogue.js";
import { compareMethods } from "./compare-methods.js";
import type { EvaluateResult, SplitResult } from "./evaluate-result.js";
import { summaryOf } from "./summarise.js";

/** A result from elsewhere, with whichever measures it has. */
export type OutsideResult = Pick<SplitResult, "method" | "target"> & Partial<SplitResult>;

type Place = Pick<SplitResult, "source" | "target">;

const NO_STUDY: EvaluateResult = {
  kind: "evaluate",
  version: VERSION,
  protocol: null,
  seed: null,
  repeats: null,
  folds: null,
  gap: null,
  costRatio: null,
  budget: null,
  confidence: null,
  files: [],
  results: [],
  summary: [],
  comparisons: [],
  notes: [],
};

const keyOf = ({ source, target }: Place): string => JSON.stringify([source, target]);

function complete(method: string, { source, target }: Place, given: OutsideResult | undefined): SplitResult {
  const measures = Object.fromEntries(MEASURE_NAMES.map((name) => [name, given?.[name] ?? null]));
  const { targetLabels = 0, runs = given ? 1 : 0, aucSd = null } = given ?? {};
  return { method, source, target, targetLabels, runs, ...(measures as StudyMeasures), aucSd };
}

/** A study with results from elsewhere among its own. The tests pair them by source and target. */
export function addResults(
  outside: readonly OutsideResult[],
  study: EvaluateResult = NO_STUDY,
): EvaluateResult {
  const sourceOf = new Map(study.results.map(({ source, target }) => [target, source]));
  const needsSource = study.protocol?.startsWith("pairs");
  const added = outside.map((result) => ({
    ...result,
    source: result.source ?? (needsSource ? undefined : sourceOf.get(result.target)) ?? "others",
  }));
  const places = new Map<string, Place>(
    (study.results.length > 0 ? study.results : added).map((of) => [keyOf(of), of]),
  );
  const stray = added.find((result) => !places.has(keyOf(result)));
  if (stray) {
    throw new InputError(
      `The study has no result with the source ${JSON.stringify(stray.source)} and the target ${JSON.stringify(stray.target)}. ` +
        `Its targets are ${listNames([...sourceOf.keys()])}.`,
    );
  }

  const notes: string[] = [];
  const byMethod = groupBy([...study.results, ...added], ({ method }) => method).map((own) => {
    const { method } = own[0]!;
    const [twice] = groupBy(own, keyOf).find(({ length }) => length > 1) ?? [];
    if (twice) {
      throw new InputError(
        `${method} has two results with the source ${twice.source} and the target ${twice.target}. Give their mean.`,
      );
    }
    if (own.length < places.size)
      notes.push(
        `${method} has a result on ${own.length} of ${count(places.size, "split")}. Its means and the tests leave the others out.`,
      );
    const given = new Map(own.map((result) => [keyOf(result), result]));
    return [...places].map(([key, place]) => complete(method, place, given.get(key)));
  });
  const names = [...new Set(added.map(({ method }) => method))];
  return {
    ...study,
    results: byMethod.flat(),
    summary: byMethod.map((results, i) => study.summary[i] ?? summaryOf(results, [])),
    comparisons: compareMethods(byMethod),
    notes: [
      ...study.notes,
      `The results of ${listNames(names)} come from elsewhere, and faultcast did not run them.`,
      ...notes,
    ],
  };
}
