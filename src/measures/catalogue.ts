import type { ConfusionMeasures } from "./confusion.js";
import type { BugMeasures, EffortMeasures } from "./effort.js";
import type { CoverageMeasures } from "./uncertainty.js";

/** A measure that the data leaves undefined is null. */
export type Measures = Readonly<Record<"auc" | "averagePrecision" | "initialFalseAlarms", number | null>> &
  ConfusionMeasures &
  EffortMeasures &
  BugMeasures;

/** What a study adds to the measures of a ranking. Each is null where it does not apply. */
export type StudyMeasures = Measures &
  CoverageMeasures &
  Readonly<
    Record<
      | "perLinePopt"
      | "perLineRecallAt20"
      | "perLineOpenedAt20"
      | "perLineInitialFalseAlarms"
      | "perLineBugPopt"
      | "perLineBugRecallAt20"
      | "brier"
      | "calibrationError"
      | "cost",
      number | null
    >
  >;

export type MeasureName = keyof StudyMeasures;

export type MeasureInfo = { readonly title: string; readonly better: "higher" | "lower" };

const higher = (title: string): MeasureInfo => ({ title, better: "higher" });
const lower = (title: string): MeasureInfo => ({ title, better: "lower" });

export const MEASURES: Readonly<Record<MeasureName, MeasureInfo>> = {
  auc: higher("AUC"),
  averagePrecision: higher("Average precision"),
  f1: higher("F1"),
  mcc: higher("MCC"),
  precision: higher("Precision"),
  pd: higher("PD"),
  pf: lower("PF"),
  gMean: higher("G-mean"),
  wgMean: higher("WG-mean"),
  gMeasure: higher("G-measure"),
  balance: higher("Balance"),
  popt: higher("Popt"),
  recallAt20: higher("Recall at 20% of lines"),
  openedAt20: lower("Modules opened at 20% of lines"),
  initialFalseAlarms: lower("Initial false alarms"),
  perLinePopt: higher("Popt, by score per line"),
  perLineRecallAt20: higher("Recall at 20% of lines, by score per line"),
  perLineOpenedAt20: lower("Modules opened at 20% of lines, by score per line"),
  perLineInitialFalseAlarms: lower("Initial false alarms, by score per line"),
  bugPopt: higher("Popt in bugs"),
  bugRecallAt20: higher("Bugs found at 20% of lines"),
  perLineBugPopt: higher("Popt in bugs, by score per line"),
  perLineBugRecallAt20: higher("Bugs found at 20% of lines, by score per line"),
  brier: lower("Brier score"),
  calibrationError: lower("Calibration error"),
  cost: lower("Cost per module"),
  coverage: higher("Coverage"),
  defectiveCoverage: higher("Coverage of defective modules"),
  cleanCoverage: higher("Coverage of clean modules"),
  unsure: lower("Share unsure"),
};

export const MEASURE_NAMES = Object.keys(MEASURES) as readonly MeasureName[];

/** Each measure that counts bugs, and the one that it equals where no module has more than one. */
export const BUG_MEASURES = {
  bugPopt: "popt",
  bugRecallAt20: "recallAt20",
  perLineBugPopt: "perLinePopt",
  perLineBugRecallAt20: "perLineRecallAt20",
} as const satisfies Partial<Record<MeasureName, MeasureName>>;

/** The names without those that count bugs, unless counting made a difference to some row. */
export function tellingMeasures(
  names: readonly MeasureName[],
  rows: readonly Partial<StudyMeasures>[],
): MeasureName[] {
  const pairs = Object.entries(BUG_MEASURES) as [MeasureName, MeasureName][];
  const counted = rows.some((row) =>
    pairs.some(([bugs, modules]) => (row[bugs] ?? row[modules]) !== row[modules]),
  );
  return names.filter((name) => counted || !(name in BUG_MEASURES));
}

/** The measures on which a study tests its methods against each other. */
export const COMPARED: readonly MeasureName[] = [
  "auc",
  "averagePrecision",
  "f1",
  "mcc",
  "gMean",
  "popt",
  "cost",
  ...MEASURE_NAMES.filter((name) => /^(?:perLine|bug)/.test(name)),
];
