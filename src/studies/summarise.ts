import { groupBy } from "../base/group.js";
import { count, listNames } from "../base/text.js";
import { mean } from "../math/vector.js";
import { MEASURE_NAMES, type StudyMeasures } from "../measures/catalogue.js";
import { describe, type Description } from "../statistics/describe.js";
import type { MethodSummary, SplitResult } from "./evaluate-result.js";
import type { Entry } from "./run-study.js";
import { meanCurve, type Trial } from "./trial.js";

/** An entry with its trials. */
export type Outcome = readonly [Entry, readonly Trial[]];

/** One statistic of every measure, over the rows in which the measure is defined. */
export function across(rows: readonly StudyMeasures[], statistic: keyof Description): StudyMeasures {
  const measures = MEASURE_NAMES.map((name) => {
    const values = rows.map((row) => row[name]).filter((value) => value !== null);
    return [name, statistic === "mean" && values.length > 0 ? mean(values) : describe(values)[statistic]];
  });
  return Object.fromEntries(measures) as StudyMeasures;
}

export function resultOf([{ arm, split }, trials]: Outcome): SplitResult {
  const runs = trials.flatMap((trial) => trial.runs);
  const ran = trials.filter((trial) => trial.runs.length > 0);
  return {
    method: arm.recipe.name,
    source: split.source,
    target: split.target.name,
    targetLabels: Math.round(describe(ran.map(({ targetLabels }) => targetLabels)).mean ?? 0),
    runs: runs.length,
    ...across(runs, "mean"),
    aucSd: describe(runs.map(({ auc }) => auc)).sd,
  };
}

export function summaryOf(results: readonly SplitResult[], outcomes: readonly Outcome[]): MethodSummary {
  const curve = meanCurve(outcomes.map(([, trials]) => meanCurve(trials.map((trial) => trial.curve))));
  const ran = results.filter(({ runs }) => runs > 0);
  return {
    method: results[0]!.method,
    targetLabels: Math.round(describe(ran.map(({ targetLabels }) => targetLabels)).mean ?? 0),
    ...across(results, "mean"),
    sd: across(results, "sd"),
    median: across(results, "median"),
    effortCurve: (curve?.defects ?? []).map((defects, step, { length }) => ({
      lines: step / (length - 1),
      modules: curve!.modules[step]!,
      defects,
    })),
  };
}

export const refusalOf = ([, trials]: Outcome): string | undefined =>
  trials.find(({ refusal }) => refusal !== undefined)?.refusal;

/** Says what one method's means leave out. */
export function gapNotes(outcomes: readonly Outcome[]): string[] {
  const method = outcomes[0]![0].arm.recipe.name;
  const refused = outcomes.filter(refusalOf);
  const runs = outcomes.flatMap(([, trials]) => trials.flatMap((trial) => trial.runs));
  const oneSided = runs.filter(({ auc, pd, mcc }) => auc !== null && pd !== null && mcc === null).length;
  const notes: string[] = [];
  if (refused.length > 0) {
    const targets = listNames([...new Set(refused.map(([{ split }]) => split.target.name))], 4);
    notes.push(
      `${method} could not run on ${refused.length} of ${count(outcomes.length, "split")} (with ${targets} as target), ` +
        `and its means leave them out. ${refusalOf(refused[0]!)}`,
    );
  }
  if (oneSided > 0) {
    notes.push(
      `${method} flagged every row or none in ${oneSided} of ${count(runs.length, "run")}. MCC is undefined there, and its mean leaves them out.`,
    );
  }
  return notes;
}

const MOST_NOTES = 12;

/** What the runs themselves had to say, each thing once. */
export function trialNotes(outcomes: readonly Outcome[]): string[] {
  const all = new Set(outcomes.flatMap(([, trials]) => trials.flatMap((trial) => trial.notes)));
  // A pair and its reverse say the same in another order.
  const notes = groupBy(all, (note) =>
    note
      .split(/[\s,;.]+/)
      .sort()
      .join(),
  ).map(([note]) => note!);
  const rest = notes.splice(MOST_NOTES);
  return rest.length === 0
    ? notes
    : [...notes, `The runs left ${count(rest.length, "more note")}, not shown.`];
}
