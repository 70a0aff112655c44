// Can this ranking be trusted? What the labels say, or that there are none.
import { groupDigits } from "../../base/text.js";
import { descendingOrder } from "../../math/sort-order.js";
import { aucInterval } from "../../measures/auc-interval.js";
import { tellingMeasures, type MeasureName } from "../../measures/catalogue.js";
import type { FoundPoint } from "../../measures/found.js";
import type { Accuracy } from "../../measures/judge.js";
import type { KnownAccuracy, PredictResult } from "../../methods/predict.js";
import { percent, showNumber } from "../cells.js";
import type { Trace } from "../charts/chart.js";
import { present, tableOf, text } from "../fields.js";
import type { Block, Figure } from "../report.js";
import { AT_20, BASELINE, CHANCE, SMALLEST_FIRST, effortFigure, measureFields } from "./measure-fields.js";

const MEASURED: MeasureName[] = [
  "auc",
  "averagePrecision",
  "f1",
  "mcc",
  "pd",
  "pf",
  "popt",
  "recallAt20",
  "openedAt20",
  "initialFalseAlarms",
  "bugRecallAt20",
];

/** With fewer rows of either class, the formula for the interval is too hopeful. */
const FEW_LABELS = 10;

/** The usual least AUC of a model that is called acceptable. */
const WEAK_AUC = 0.7;

const isBudgeted = ({ budget }: PredictResult): boolean => typeof budget === "number";

function verdictOn(auc: number, defective: number, clean: number): string {
  if (Math.min(defective, clean) < FEW_LABELS)
    return "There are too few labels to say whether to trust the scores.";
  const [low, high] = aucInterval(auc, defective, clean);
  const interval = `(95% interval of the AUC: ${showNumber(low, "hundredths")} to ${showNumber(high, "hundredths")})`;
  if (low > 0.5)
    return `The scores beat chance here${auc < WEAK_AUC ? ", but only weakly" : ""} ${interval}.`;
  return `Do not rely on the scores: they are ${high < 0.5 ? "worse" : "not clearly better"} than chance here ${interval}.`;
}

function aucFinding({ method }: PredictResult, labels: string, measured: KnownAccuracy): string {
  const { rows, defective, auc, sizeAuc } = measured;
  const counted = `${groupDigits(defective)} defective of ${groupDigits(rows)}`;
  if (auc === null) return `The labels are all of one class (${counted}), so there is no AUC.`;
  const gap = Number(auc.toFixed(3)) - Number(sizeAuc?.toFixed(3));
  const baseline =
    sizeAuc === null
      ? "With no size column, there is no baseline."
      : `Sorting by size ${gap === 0 ? "does as well" : gap > 0 ? "does worse" : "does better"}, at ${showNumber(sizeAuc)}.`;
  return present(
    verdictOn(auc, defective, rows - defective),
    `On ${labels} (${counted}), the AUC is ${showNumber(auc)}.`,
    method !== BASELINE && baseline,
  ).join(" ");
}

/** AUC counts modules. An order that is good by that count can still be a poor way to spend lines. */
function linesFinding({ method, smallestFirst }: Accuracy): string | false {
  const { recallAt20, openedAt20 } = method.measures;
  if (recallAt20 === null) return false;
  const held = `first 20% of the lines hold ${percent(recallAt20)} of the defective modules`;
  if (smallestFirst) {
    const baseline = smallestFirst.measures;
    return (
      `The ${held}, in ${percent(openedAt20)} of all modules; chance finds 20%. ` +
      `Reading the smallest first finds ${percent(baseline.recallAt20)}, in ${percent(baseline.openedAt20)}.`
    );
  }
  return (
    recallAt20 < 0.195 &&
    `Counted in lines, this order is worse than chance: the ${held}. If lines are what your time goes on, use --budget 20%.`
  );
}

/** How far the flags are only a list of the largest modules. */
function sizeFinding({ method, modules, counts }: PredictResult): string | false {
  if (method === BASELINE || counts.flagged === 0 || counts.flagged === counts.rows) return false;
  if (typeof modules[0]?.size !== "number") return false;
  const largest = descendingOrder(modules.map(({ size }) => size!)).slice(0, counts.flagged);
  const shared = largest.filter((i) => modules[i]!.flagged).length;
  return `Sorting by size would pick ${percent(shared / counts.flagged)} of the same modules.`;
}

export function trustFindings(result: PredictResult): string[] {
  const { accuracy, knownAccuracy, sources } = result;
  if (accuracy) {
    const { method, size, coverage } = accuracy;
    const aucs = { auc: method.measures.auc, sizeAuc: size?.measures.auc ?? null };
    const byScore = aucFinding(result, "the target's own labels", { ...accuracy, ...aucs });
    const byLines = aucs.auc !== null && linesFinding(accuracy);
    return present(
      ...(isBudgeted(result) && byLines
        ? [byLines, `${byScore} That judges the scores, not the order per line.`]
        : [byScore, byLines]),
      coverage &&
        `The verdicts allow the true label for ${percent(coverage.coverage)} of the modules, with ${percent(coverage.unsure)} unsure.`,
    );
  }
  if (knownAccuracy)
    return [aucFinding(result, "the known rows, each scored without its own label", knownAccuracy)];
  return [
    present(
      "This ranking is untested: the target has no unseen labels to check it against, so take it as a place to start.",
      !isBudgeted(result) && sizeFinding(result),
    ).join(" "),
    "To test it, label 50 or more modules picked at random, and give them with --known." +
      (sources.length > 1
        ? " faultcast evaluate on the sources shows how well they predict one another."
        : ""),
  ];
}

function foundFigure({ method }: PredictResult, { found }: Accuracy): Figure | false {
  if (!found || found.method.length === 0) return false;
  const trace = (name: string, curve: readonly FoundPoint[]): Trace => ({
    name,
    baseline: name === BASELINE,
    points: curve.map(({ modules, defects }) => [modules, defects] as const),
  });
  const axis = { share: true, domain: [0, 1] } as const;
  return {
    type: "figure",
    name: "found",
    title: "Defects found, by modules reviewed",
    caption:
      "Modules are reviewed in rank order, and each counts as one, whatever its length. Higher is better. Where the curve flattens, further modules add little.",
    chart: {
      kind: "lines",
      shape: "curve",
      x: { label: "Modules reviewed", ...axis },
      y: { label: "Defective modules found", ...axis },
      traces: present(
        trace(method, found.method),
        method !== BASELINE && found.size && trace(BASELINE, found.size),
        CHANCE,
      ),
    },
  };
}

export function accuracyBlocks(result: PredictResult, accuracy: Accuracy): Block[] {
  const { method } = result;
  const judged = present(
    { method, ...accuracy.method },
    method !== BASELINE && accuracy.size && { method: BASELINE, ...accuracy.size },
    method !== SMALLEST_FIRST &&
      accuracy.smallestFirst && { method: SMALLEST_FIRST, ...accuracy.smallestFirst },
  );
  const rows = judged.map((of) => ({ method: of.method, ...of.measures }));
  const { calibration } = accuracy;
  const caption = present(
    accuracy.size && AT_20,
    calibration &&
      `The calibrated risk has a Brier score of ${showNumber(calibration.brier)} and a calibration error of ${showNumber(calibration.error)}.`,
  ).join(" ");
  const fields = [
    text<(typeof rows)[number]>("method", "Method", (row) => row.method),
    ...measureFields(tellingMeasures(MEASURED, rows), rows),
  ];
  const figures = [
    foundFigure(result, accuracy),
    effortFigure(
      judged,
      isBudgeted(result)
        ? "Modules are read in rank order, and each costs its lines. Higher is better."
        : "The same order, but each module costs its lines. Long modules use those up quickly, so an order with a good AUC can fall below chance here. --budget orders for this chart.",
    ),
  ];
  return present<Block>(
    // The first figure is the one that the order was made for.
    ...(isBudgeted(result) ? figures.reverse() : figures),
    tableOf({ name: "accuracy", title: "How well the ranking did", caption }, fields, rows),
  );
}
