import { count } from "../../base/text.js";
import { showNumber } from "../../reports/cells.js";
import { number, present, tableOf, text, type Fields } from "../../reports/fields.js";
import type { ReportTable, View } from "../../reports/report.js";
import { filesTable } from "../../reports/views/evaluate-tables.js";
import { showP } from "../../reports/views/measure-fields.js";
import type { PairedComparison } from "../../statistics/compare-paired.js";
import { meanGap, numberAt, paperFindings, paperTable, reproductionRows } from "../paper-view.js";
import { tcaFigures } from "./figures.js";
import type { TcaReproduction } from "./result.js";

const signed = (value: number | null): string => showNumber(value, "difference");

function findings({ tables, square, hybridAgainstBagging, residualMmd, mmd }: TcaReproduction): string[] {
  const paper = (key: string): string => showNumber(numberAt(tables.table2b.published?.[0], key));
  const { pooledTca, pooledNone, strictTca, strictNone, targetOnly, size } = square;
  const [withLabels, without, labels] = [
    pooledTca - pooledNone,
    strictTca - strictNone,
    pooledNone - strictNone,
  ];
  const cause =
    labels > Math.max(withLabels, without)
      ? "Most of that gap comes from the target's labels, not from TCA."
      : "TCA adds more than the target's labels do.";
  const byK = tables.table5a.columns
    .filter((key) => /^k\d+$/.test(key))
    .map((key) => numberAt(tables.table5a.rows.at(-1), key)!);
  const correlation = residualMmd.ours;
  return present(
    `Compared as in the paper, mean AUC is ${showNumber(pooledTca)} with TCA and ${showNumber(strictNone)} without; the paper has ${paper("tca_mean")} and ${paper("no_tca_mean")}. ` +
      `A single pair differs from the paper by ${showNumber(meanGap(tables.table2a, "tca_auc"))} on average with TCA, and by ${showNumber(meanGap(tables.table2a, "no_tca_auc"))} without.`,
    `${cause} The first figure trains on four fifths of those labels, and the second on none. ` +
      `Under one protocol, TCA changes AUC by ${signed(withLabels)} with the labels and by ${signed(without)} without them. The labels alone change it by ${signed(labels)}.`,
    `Sorting by size, with no training at all, gives ${showNumber(size)}. Training on the target alone, with no source, gives ${showNumber(targetOnly)}.`,
    `The hybrid's AUC minus that of bagging alone is ${signed(hybridAgainstBagging.difference)} (${showP(hybridAgainstBagging.p)}; the paper has ${showP(hybridAgainstBagging.publishedP)}). ` +
      `Over the values of k, mean AUC lies between ${showNumber(Math.min(...byK))} and ${showNumber(Math.max(...byK))}.`,
    `TCA takes mean MMD from ${showNumber(mmd.before.ours)} to ${showNumber(mmd.after.ours)}, down ${mmd.reductionPercent.ours.toFixed(0)}% (the paper: ${mmd.reductionPercent.published.toFixed(0)}%). ` +
      `With the components scaled to unit variance it is ${showNumber(mmd.afterStandardised)}` +
      (mmd.afterStandardised > mmd.before.ours ? ", so the fall comes from their small scale." : "."),
    correlation &&
      `The MMD that is left has a correlation of ${showNumber(correlation.r)} with AUC (${showP(correlation.p)}); the paper has ${showNumber(residualMmd.published.r)} (${showP(residualMmd.published.p)}).`,
  );
}

function effectsTable({ effects }: TcaReproduction): ReportTable {
  const rows: (readonly [string, PairedComparison])[] = [
    ["TCA, with target labels", effects.tcaWhenPooled],
    ["TCA, with no target labels", effects.tcaWhenStrict],
    ["Target labels, with TCA", effects.labelsWithTca],
    ["Target labels, without TCA", effects.labelsWithoutTca],
  ];
  const fields: Fields<(typeof rows)[number]> = [
    text("adding", "Adding", ([name]) => name),
    number("difference", "Δ AUC", "difference", ([, { difference }]) => difference),
    number("ci_low", "95% from", "difference", ([, { interval }]) => interval?.low),
    number("ci_high", "95% to", "difference", ([, { interval }]) => interval?.high),
    number("above", "Targets helped", "count", ([, { above }]) => above),
    number("p", "p", "p-value", ([, { p }]) => p),
  ];
  const caption = "One value for each target. With five, Wilcoxon's two-sided p cannot fall below 0.0625.";
  return tableOf({ name: "effects", title: "What each change adds", caption }, fields, rows);
}

export const tcaHybridView: View<TcaReproduction> = {
  report(result, { page }) {
    const { tables, square, seed, repeats, files, notes } = result;
    const figures = tcaFigures(result);
    const size = `Sorting by size gives a mean AUC of ${showNumber(square.size)}.`;
    const inTerminal = (name: keyof typeof tables, caption: string): ReportTable =>
      paperTable(name, tables[name], { caption });
    const onPage = (name: keyof typeof tables, caption = ""): ReportTable =>
      paperTable(name, tables[name], { caption, detail: !page });
    const folded = (name: keyof typeof tables): ReportTable =>
      paperTable(name, tables[name], { detail: true });
    const chosen = "The best k is chosen on the test labels, as in the paper, so it flatters the method.";
    return {
      title: "Reproducing the TCA hybrid ensemble",
      subtitle: `${count(tables.table2a.rows.length, "pair")} of NASA projects · ${count(repeats, "repeat")} · seed ${seed}`,
      findings: paperFindings(result, findings(result)),
      sections: [
        {
          title: "Protocol against alignment",
          blocks: [figures.square, inTerminal("square", ""), effectsTable(result), folded("square-pairs")],
        },
        {
          title: "RQ1: Alignment",
          blocks: [figures.figure2, figures.figure3, onPage("table2a", size), onPage("table2b", size)],
        },
        { title: "RQ2: The ensemble", blocks: [inTerminal("table3", size)] },
        { title: "RQ3: The source", blocks: [figures.figure4, onPage("table4", size)] },
        {
          title: "RQ4: The number of components",
          blocks: [figures.figure5, onPage("table5a", `${chosen} ${size}`), onPage("table5b", chosen)],
        },
        { title: "Distance between projects", blocks: [figures.figure6, onPage("table6", size)] },
        { title: "Data", blocks: [onPage("table1"), filesTable(files)] },
      ],
      notes,
    };
  },
  csv: reproductionRows,
};
