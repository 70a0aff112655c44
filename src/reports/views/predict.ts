import { count, groupDigits, listNames } from "../../base/text.js";
import { sum } from "../../math/vector.js";
import { tellingMeasures, type MeasureName } from "../../measures/catalogue.js";
import type { Accuracy } from "../../measures/judge.js";
import type { PredictResult, RankedModule } from "../../methods/predict.js";
import { showNumber } from "../cells.js";
import { ifAny, number, paragraph, present, rowsOf, tableOf, text, topOf, type Fields } from "../fields.js";
import type { Block, View } from "../report.js";
import { importanceSection } from "./importance.js";
import { AT_20, BASELINE, SMALLEST_FIRST, effortFigure, measureFields } from "./measure-fields.js";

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

const percent = (share: number | null): string => showNumber(share, "share");

function fieldsOf({ modules }: PredictResult): Fields<RankedModule> {
  const first = modules.slice(0, 1);
  // Modules with the same reasons share one list, so a million rows need few joins.
  const joined = new Map<readonly string[], string>();
  const why = ({ reasons }: RankedModule): string =>
    joined.get(reasons) ?? joined.set(reasons, reasons.join("; ")).get(reasons)!;
  return [
    number("rank", "#", "count", ({ rank }) => rank),
    text("id", "Module", ({ id }) => id, "tail"),
    number("score", "Score", "measure", ({ score }) => score),
    text("flagged", "Flagged", ({ flagged }) => flagged),
    ifAny(
      first,
      number("probability", "Calibrated risk", "share", ({ probability }) => probability),
    ),
    ifAny(
      first,
      text("verdict", "Verdict", ({ verdict }) => verdict),
    ),
    ifAny(
      first,
      number(
        "size",
        "Lines",
        modules.every(({ size }) => Number.isInteger(size)) ? "count" : "plain",
        ({ size }) => size,
      ),
    ),
    text("reasons", "Why", why, "below"),
  ];
}

function flaggedFinding({ counts, modules, budget }: PredictResult): string {
  const lines = (some: readonly RankedModule[]): number => sum(some.map(({ size }) => size ?? 0));
  const all = lines(modules);
  const share =
    all > 0
      ? `, which hold ${percent(lines(modules.filter(({ flagged }) => flagged)) / all)} of the lines`
      : "";
  const order =
    typeof budget === "number"
      ? ` With a budget of ${percent(budget)} of the lines, the order is by score per line.`
      : "";
  return `Flagged: ${groupDigits(counts.flagged)} of ${count(counts.rows, "module")}${counts.flagged > 0 ? share : ""}.${order}`;
}

function accuracyFindings({ method }: PredictResult, accuracy: Accuracy): string[] {
  const { rows, defective, size, smallestFirst, coverage } = accuracy;
  const { auc, pd, pf, recallAt20, openedAt20 } = accuracy.method.measures;
  const labels = `${groupDigits(defective)} defective of ${groupDigits(rows)}`;
  if (auc === null) return [`The target's labels are all of one class (${labels}), so there is no AUC.`];
  const sizeAuc = size?.measures.auc ?? null;
  const gap = sizeAuc === null ? 0 : Number(auc.toFixed(3)) - Number(sizeAuc.toFixed(3));
  const standing = gap === 0 ? "does as well" : gap > 0 ? "does worse" : "does better";
  const baseline = size
    ? `Sorting by size ${standing}, at ${showNumber(sizeAuc)}.`
    : "With no size column, there is no baseline.";
  return present(
    smallestFirst &&
      `The first 20% of the lines hold ${percent(recallAt20)} of the defective modules, in ${percent(openedAt20)} of all modules. ` +
        `Reading the smallest first finds ${percent(smallestFirst.measures.recallAt20)}, in ${percent(smallestFirst.measures.openedAt20)}.`,
    `On the target's own labels (${labels}), the AUC is ${showNumber(auc)}. ${method === BASELINE ? "" : baseline}`.trim(),
    `The flags catch ${percent(pd)} of the defective modules, and ${percent(pf)} of the clean ones` +
      (size && method !== BASELINE
        ? `; for size, ${percent(size.measures.pd)} and ${percent(size.measures.pf)}.`
        : "."),
    coverage &&
      `The verdicts allow the true label for ${percent(coverage.coverage)} of the modules, with ${percent(coverage.unsure)} unsure.`,
  );
}

function accuracyBlocks({ method }: PredictResult, accuracy: Accuracy): Block[] {
  const judged = present(
    { method, ...accuracy.method },
    method !== BASELINE && accuracy.size && { method: BASELINE, ...accuracy.size },
    method !== SMALLEST_FIRST &&
      accuracy.smallestFirst && { method: SMALLEST_FIRST, ...accuracy.smallestFirst },
  );
  const rows = judged.map((of) => ({ method: of.method, ...of.measures }));
  const { calibration } = accuracy;
  const about = {
    name: "accuracy",
    title: "How well the ranking did",
    caption:
      (accuracy.size ? `${AT_20} ` : "") +
      (calibration
        ? `The calibrated risk has a Brier score of ${showNumber(calibration.brier)} and a calibration error of ${showNumber(calibration.error)}.`
        : ""),
  };
  return present<Block>(
    tableOf(
      about,
      [
        text<(typeof rows)[number]>("method", "Method", (row) => row.method),
        ...measureFields(tellingMeasures(MEASURED, rows), rows),
      ],
      rows,
    ),
    effortFigure(
      judged,
      "Modules are read in rank order. An order that starts with large modules falls below chance here.",
    ),
  );
}

export const predictView: View<PredictResult> = {
  cut: (result, top) => ({ ...result, modules: result.modules.slice(0, top) }),

  report(result, audience) {
    const { method, sources, target, counts, metrics, details, accuracy, modules, seed, notes } = result;
    const { shown, more } = topOf(modules, audience);
    const caption = `A score orders the modules; it is not a probability. ${more}`.trim();
    const ranking = {
      title: "The ranking",
      blocks: [
        tableOf({ name: `top-${shown.length}`, title: "Riskiest first", caption }, fieldsOf(result), shown),
      ],
    };
    const measured = accuracy && { title: "Accuracy", blocks: accuracyBlocks(result, accuracy) };
    const chosen = describeDetails(details);
    const how = present(
      audience.page && paragraph(`Metrics: ${metrics.join(", ")}.`),
      chosen && paragraph(`Chosen or measured by the method: ${chosen}.`),
    );
    const learned = present(...sources, counts.known > 0 && count(counts.known, "known row"));
    return {
      title: `Riskiest modules of ${target}`,
      subtitle: present(
        method,
        learned.length > 0 && `trained on ${listNames(learned, 4)}`,
        count(metrics.length, "metric"),
        `seed ${seed}`,
      ).join(" · "),
      findings: [flaggedFinding(result), ...(accuracy ? accuracyFindings(result, accuracy) : [])],
      sections: present(
        ranking,
        measured,
        importanceSection(result.importance, audience),
        how.length > 0 && { title: "The method", blocks: how },
      ),
      notes,
    };
  },

  csv: (result) =>
    rowsOf<RankedModule>([text("row", "", ({ row }) => row), ...fieldsOf(result)], result.modules),
};

/** Single values, at any depth. Lists, such as the steps of a search, are left to JSON. */
function describeDetails(details: object): string {
  const parts = Object.entries(details).map(([name, value]: [string, unknown]) => {
    if (Array.isArray(value) || value === null) return "";
    if (typeof value !== "object")
      return `${name} = ${typeof value === "number" ? showNumber(value, "plain") : (value as string)}`;
    const inner = describeDetails(value);
    return inner && `${name} (${inner})`;
  });
  return present(...parts).join(", ");
}
