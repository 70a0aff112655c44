import type { ConfusionMeasures } from "./confusion.js";
import type { EffortMeasures } from "./effort.js";
import type { CoverageMeasures } from "./uncertainty.js";

/** A measure that the data leaves undefined is null. */
export type Measures = Readonly<Record<"auc" | "averagePrecision" | "initialFalseAlarms", number | null>> &
  ConfusionMeasures &
  EffortMeasures;

/** What a study adds to the measures of a ranking. Each is null where it does not apply. */
export type StudyMeasures = Measures &
  CoverageMeasures &
  Readonly<
    Record<
      | "perLinePopt"
      | "perLineRecallAt20"
      | "perLineOpenedAt20"
      | "perLineInitialFalseAlarms"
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
  brier: lower("Brier score"),
  calibrationError: lower("Calibration error"),
  cost: lower("Cost per module"),
  coverage: higher("Coverage"),
  defectiveCoverage: higher("Coverage of defective modules"),
  cleanCoverage: higher("Coverage of clean modules"),
  unsure: lower("Share unsure"),
};

export const MEASURE_NAMES = Object.keys(MEASURES) as readonly MeasureName[];
