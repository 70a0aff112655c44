import { count } from "../../base/text.js";
import { BUG_MEASURES, MEASURE_NAMES, tellingMeasures, type MeasureName } from "../../measures/catalogue.js";
import type { EvaluateResult, MethodSummary, SplitResult } from "../../studies/evaluate-result.js";
import { showNumber } from "../cells.js";
import { present, rowsOf, tableOf, text } from "../fields.js";
import type { Audience, Block, Section, View } from "../report.js";
import { MOST_SERIES, pairFigure, standingFigures, targetFigure } from "./evaluate-figures.js";
import { bestFirst, evaluateFindings } from "./evaluate-findings.js";
import {
  filesTable,
  meansTable,
  pairsTable,
  resultFields,
  spreadTable,
  standingsTable,
  targetTable,
} from "./evaluate-tables.js";
import { importanceSection } from "./importance.js";
import { AT_20, BASELINE, effortFigure, measureFields } from "./measure-fields.js";

const ACCURACY: MeasureName[] = ["auc", "averagePrecision", "f1", "mcc", "pd", "pf", "gMean", "balance"];
const EFFORT: MeasureName[] = ["popt", "recallAt20", "openedAt20", "initialFalseAlarms"];
const PER_LINE = MEASURE_NAMES.filter((name) => name.startsWith("perLine") && !(name in BUG_MEASURES));
const IN_BUGS = MEASURE_NAMES.filter((name) => name in BUG_MEASURES);
const UNCERTAINTY: MeasureName[] = [
  "brier",
  "calibrationError",
  "cost",
  "coverage",
  "defectiveCoverage",
  "cleanCoverage",
  "unsure",
];

function effortBlocks(summary: readonly MethodSummary[], detail: boolean): Block[] {
  const drawn = summary.filter((of, i) => i < MOST_SERIES || of.method === BASELINE);
  const which = drawn.length < summary.length ? " Only the methods with the highest AUC are drawn." : "";
  const flatters = "This order opens many small modules first, so read the recall beside the share opened.";
  return present<Block>(
    effortFigure(
      drawn,
      `Modules are read in the order of their scores; each curve is a mean over the results. An order that starts with large modules falls below chance here.${which}`,
    ),
    meansTable(summary, EFFORT, {
      name: "effort",
      title: "Reading in order of score",
      caption: AT_20,
      detail,
    }),
    meansTable(summary, PER_LINE, {
      name: "effort-per-line",
      title: "Reading in order of score per line",
      caption: flatters,
      detail,
    }),
    meansTable(summary, IN_BUGS, {
      name: "effort-in-bugs",
      title: "Reading, with every bug counted",
      caption: "A module with three bugs counts three times here, and once in the other tables.",
      detail,
    }),
  );
}

function sections(result: EvaluateResult, audience: Audience): Section[] {
  const summary = bestFirst(result.summary);
  const auc = result.comparisons.find(({ measure }) => measure === "auc");
  const { results, costRatio, confidence } = result;
  const asked = costRatio !== null || confidence !== null;
  const all = {
    name: "results",
    title: "Every result",
    caption: "Means over folds and repeats.",
    detail: true,
  };
  return [
    {
      title: "Accuracy",
      blocks: present<Block>(
        meansTable(summary, ACCURACY, { name: "summary", title: "Means over all results" }),
        meansTable(summary, UNCERTAINTY, {
          name: "uncertainty",
          title: "Calibration, cost and coverage",
          caption:
            "The Brier score and the calibration error tell how far a score is from being a probability.",
          detail: !asked,
        }),
        ...(auc ? standingFigures(auc) : []),
        auc && standingsTable(auc, false),
      ),
    },
    {
      title: "By target",
      blocks: present<Block>(
        auc && targetFigure(auc),
        auc && targetTable(auc, audience),
        audience.page && pairFigure(result),
      ),
    },
    { title: "Effort", blocks: effortBlocks(summary, !audience.page && result.budget === null) },
    ...present(importanceSection(result.importance, audience)),
    {
      title: "In full",
      blocks: audience.page
        ? [
            spreadTable(summary),
            ...result.comparisons.flatMap((of) =>
              present(of !== auc && standingsTable(of, true), pairsTable(of)),
            ),
            tableOf(
              all,
              resultFields(measureFields(tellingMeasures(MEASURE_NAMES, results), results)),
              results,
            ),
            ...present(result.files.length > 0 && filesTable(result.files)),
          ]
        : [],
    },
  ].filter(({ blocks }) => blocks.length > 0);
}

export const evaluateView: View<EvaluateResult> = {
  cut: (result, top) => ({ ...result, results: result.results.slice(0, top) }),

  report(result, audience) {
    const { protocol, files, summary, repeats, folds, gap, seed, budget, costRatio, confidence, notes } =
      result;
    const projects = count(new Set(files.map(({ project }) => project)).size, "project");
    const targets = count(new Set(result.results.map(({ target }) => target)).size, "target");
    const data = files.length > 0 ? `${count(files.length, "file")} of ${projects}` : targets;
    const settings = present(
      protocol === null ? "Results from elsewhere" : `Protocol ${protocol}`,
      typeof folds === "number" && count(folds, protocol === "forward" ? "period" : "fold"),
      typeof gap === "number" && `gap of ${count(gap, "day")}`,
      repeats !== null && count(repeats, "repeat"),
      seed !== null && `seed ${seed}`,
      budget !== null && `budget ${showNumber(budget, "share")} of lines`,
      costRatio !== null && `cost ratio ${costRatio}`,
      confidence !== null && `confidence ${confidence}`,
    );
    return {
      title: `${count(summary.length, "method")} on ${data}`,
      subtitle: settings.join(" · "),
      findings: evaluateFindings(result),
      sections: sections(result, audience),
      notes,
    };
  },

  csv({ results }) {
    const measures = [...MEASURE_NAMES, "aucSd" as const].map((name) =>
      text<SplitResult>(name, "", (of) => of[name]),
    );
    return rowsOf(resultFields(measures), results);
  },
};
