import { count, listNames } from "../../base/text.js";
import { showNumber } from "../../reports/cells.js";
import { present } from "../../reports/fields.js";
import type { Figure, View } from "../../reports/report.js";
import { figure } from "../../reports/views/evaluate-figures.js";
import { filesTable } from "../../reports/views/evaluate-tables.js";
import { BASELINE } from "../../reports/views/measure-fields.js";
import { SIGNIFICANCE } from "../../statistics/describe.js";
import type { PaperTable, TableRow } from "../paper-table.js";
import {
  columnOf,
  meanGap,
  numberAt,
  paperFindings,
  paperTable,
  reproductionRows,
  titleOf,
} from "../paper-view.js";
import type { TcsboostReproduction } from "./result.js";

const targetsOf = (rows: readonly TableRow[]): TableRow[] => rows.filter(({ target }) => target !== "median");

/** What the tests of one model against another found, after Holm's correction. */
function verdict({ tables, models }: TcsboostReproduction, model: string, against: string): string {
  const titleFor = (key: string): string => models.find((other) => other.key === key)?.title ?? key;
  const is = (cell: TableRow[string] | undefined, key: string): boolean =>
    cell === key || cell === titleFor(key);
  const tests = tables.tests.rows.filter((row) => is(row.model, model) && is(row.against, against));
  const sure = (row: TableRow): boolean => (numberAt(row, "holm_p") ?? 1) < SIGNIFICANCE;
  const changes = tests
    .filter(sure)
    .map((row) => `${titleOf(`${row.measure}`)} (${showNumber(numberAt(row, "difference"), "difference")})`);
  const same = tests.filter((row) => !sure(row)).map((row) => titleOf(`${row.measure}`));
  const parts = present(
    changes.length > 0 && `differs significantly in ${listNames(changes)}`,
    same.length > 0 && `shows no significant difference in ${listNames(same, 8, "or")}`,
  );
  return tests.length === 0
    ? ""
    : `Against ${titleFor(against)}, ${titleFor(model)} ${parts.join(", and ")}.`;
}

function findings(result: TcsboostReproduction): string[] {
  const { tables, models } = result;
  const median = (key: string): TableRow | undefined =>
    tables.medians.rows.find(({ model }) => model === key);
  const pair = (row: TableRow | undefined, prefix = ""): string =>
    `${showNumber(numberAt(row, `${prefix}pd`))} and ${showNumber(numberAt(row, `${prefix}pf`))}`;
  const paper = tables.table8.published?.at(-1);
  const targets = targetsOf(tables.table8.rows).length;
  const gaps = models
    .filter(({ key }) => key !== BASELINE)
    .map(({ key, title }) => `${title} ${showNumber(meanGap(tables.table8, `${key}_pd`, targets))}`);
  const measures = (key: string): string =>
    `${showNumber(numberAt(median(key), "auc"))} and ${showNumber(numberAt(median(key), "g_mean"))}`;
  return present(
    `The median PD and PF are ${pair(median("tcsboost"))} for TCSBoost, and ${pair(median("hs"))} with Harmony Search. The paper has ${pair(paper, "tcsboost_")}, then ${pair(paper, "hs_")}.`,
    verdict(result, "hs", "tcsboost"),
    `Sorting by size, with no training, has a median AUC and G-mean of ${measures(BASELINE)}; with Harmony Search they are ${measures("hs")}. ${verdict(result, "hs", BASELINE)}`.trim(),
    verdict(result, "hs", "wp-nb"),
    `The mean distance from the paper's PD on a target is: ${gaps.join(", ")}. The boosting steps are reconstructed, since the paper's listings were not available.`,
  );
}

function scatter(
  { models, tables }: TcsboostReproduction,
  rows: readonly TableRow[],
  name: string,
  title: string,
): Figure {
  const pointOf = (row: TableRow, prefix: string) =>
    [numberAt(row, `${prefix}pd`)!, numberAt(row, `${prefix}pf`)!] as const;
  const traces = models.map(({ key, title: model }) =>
    key === BASELINE
      ? {
          name: "size (median)",
          baseline: true,
          points: tables.medians.rows.filter((row) => row.model === key).map((row) => pointOf(row, "")),
        }
      : { name: model, points: targetsOf(rows).map((row) => pointOf(row, `${key}_`)) },
  );
  return figure(
    name,
    title,
    "Each mark is one model on one target. The best place is the bottom right, and guessing lies on the diagonal.",
    {
      kind: "scatter",
      x: { label: "PD: defective modules flagged", domain: [0, 1] },
      y: { label: "PF: clean modules flagged", domain: [0, 1] },
      traces,
      diagonal: true,
    },
  );
}

function searchFigure({ search: { target, steps, parameters } }: TcsboostReproduction): Figure {
  const chosen = Object.entries(parameters).map(([name, value]) => `${name}=${value}`);
  const trace = (name: string, key: "best" | "fitness") => ({
    name,
    points: steps.map((step) => [step.step, step[key]] as const),
  });
  return figure(
    "search",
    `The search for ${target}`,
    `Fitness is measured on held-out rows of the source, never on the target. The search chose ${chosen.join(", ")}.`,
    {
      kind: "lines",
      shape: "marked",
      x: { label: "Harmonies scored" },
      y: { label: "Fitness (WG-mean)" },
      traces: [trace("Best so far", "best"), trace("This harmony", "fitness")],
      reference: { label: "memory full", value: 10 },
    },
  );
}

/** People know the models by their titles, not their keys. */
function byTitle(table: PaperTable): PaperTable {
  const rows = table.rows.map((row) => ({ ...row, model: row.title! }));
  return { ...table, rows, keys: 1, columns: table.columns.filter((key) => key !== "title") };
}

export const tcsboostView: View<TcsboostReproduction> = {
  report(result, { page }) {
    const { tables, models, seed, repeats, files, notes } = result;
    const byModel = (key: string): string => {
      const [prefix = "", ...rest] = key.split("_");
      const model = models.find((other) => other.key === prefix);
      return model ? `${model.title.replace("TCSBoost.", "")} ${titleOf(rest.join("_"))}` : titleOf(key);
    };
    const size = tables.medians.rows.find(({ model }) => model === BASELINE);
    const baseline = (...keys: string[]): string =>
      `Sorting by size has a median ${listNames(keys.map((key) => `${titleOf(key)} of ${showNumber(numberAt(size, key))}`))}.`;
    const onPage = (name: keyof typeof tables, caption = "") =>
      paperTable(name, tables[name], { caption, detail: !page, titleOf: byModel });
    const boxes = figure("g-mean", "G-mean over the targets", `Each dot is a target. ${baseline("g_mean")}`, {
      kind: "boxes",
      axis: { label: "G-mean" },
      groups: models
        .filter(({ key }) => key !== BASELINE)
        .map(({ key, title }) => ({
          name: title,
          values: columnOf(targetsOf(tables.table9.rows), `${key}_g_mean`),
        })),
    });
    return {
      title: "Reproducing TCSBoost with Harmony Search",
      subtitle: `${count(files.length, "project")}, each the target once · ${count(repeats, "repeat")} · seed ${seed}`,
      findings: paperFindings(result, findings(result)),
      sections: [
        {
          title: "Overview",
          blocks: [
            paperTable("medians", byTitle(tables.medians)),
            scatter(
              result,
              tables.table8.rows,
              "figure3",
              "Figure 3. Median PD and PF of six models on each target",
            ),
          ],
        },
        {
          title: "By target",
          blocks: [
            onPage("table8", baseline("pd", "pf")),
            boxes,
            onPage("table9", baseline("g_mean", "balance")),
          ],
        },
        {
          title: "Tests",
          blocks: [onPage("tests", "Model minus the other, two-sided, over the targets. ")],
        },
        { title: "The search", blocks: [searchFigure(result)] },
        { title: "Data", blocks: [onPage("table5"), filesTable(files)] },
      ],
      notes,
    };
  },
  csv: reproductionRows,
};
