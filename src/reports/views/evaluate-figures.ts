import { MEASURES } from "../../measures/catalogue.js";
import type { Comparison, EvaluateResult } from "../../studies/evaluate-result.js";
import { showNumber } from "../cells.js";
import type { Chart, Heatmap } from "../charts/chart.js";
import { present } from "../fields.js";
import type { Figure } from "../report.js";
import { bestFirst } from "./evaluate-findings.js";
import { BASELINE } from "./measure-fields.js";

/** A chart stops being legible with more colours or bars than these. */
export const MOST_SERIES = 6;
const MOST_BARS = 60;

export const figure = (name: string, title: string, caption: string, chart: Chart): Figure => ({
  type: "figure",
  name,
  title,
  caption,
  chart,
});

const seriesOf = ({ standings }: Comparison) =>
  standings.map(({ method, values }) => ({ name: method, baseline: method === BASELINE, values }));

export function standingFigures(comparison: Comparison): Figure[] {
  const { measure, standings, targets, criticalDifference } = comparison;
  const { title } = MEASURES[measure];
  const ranks = standings.map(({ method, meanRank }) => ({
    name: method,
    baseline: method === BASELINE,
    rank: meanRank,
  }));
  return present(
    targets.length >= 4 &&
      figure(
        `${measure}-boxes`,
        `${title} over the targets`,
        "Each dot is a target. A box spans the middle half of them, and its line is the median.",
        {
          kind: "boxes",
          axis: { label: title },
          groups: seriesOf(comparison),
        },
      ),
    standings.length > 2 &&
      figure(
        `${measure}-ranks`,
        `Mean rank by ${title}`,
        "Rank 1 is the best. Nemenyi's test cannot tell apart the methods that a bar joins, at the 5% level.",
        {
          kind: "critical-difference",
          ranks,
          difference: criticalDifference,
        },
      ),
  );
}

export function targetFigure(comparison: Comparison): Figure {
  const { targets, standings } = comparison;
  const series = seriesOf(comparison);
  const title = "AUC on each target";
  if (standings.length <= MOST_SERIES && standings.length * targets.length <= MOST_BARS) {
    const axis = { label: "AUC", domain: [0, 1] } as const;
    return figure("auc-targets", title, "Guessing would give 0.5.", {
      kind: "bars",
      axis,
      categories: targets,
      series,
    });
  }
  return figure("auc-targets", title, "Darker is higher. Guessing would give 0.5.", {
    kind: "heatmap",
    x: { label: "Method", names: series.map(({ name }) => name) },
    y: { label: "Target", names: targets },
    cells: targets.map((_, i) => series.map(({ values }) => values[i]!)),
  });
}

type Pair = { readonly source: string; readonly target: string; readonly auc: number | null };

/** Sources down and targets across, with the baseline's AUC on each target as a last row. */
export function pairHeatmap(pairs: readonly Pair[], baseline: readonly Pair[]): Heatmap {
  const names = [...new Set(pairs.flatMap(({ source, target }) => [source, target]))];
  const sources = names.filter((name) => pairs.some(({ source }) => source === name));
  const targets = names.filter((name) => pairs.some(({ target }) => target === name));
  const rowOf = (some: readonly Pair[]) =>
    targets.map((name) => some.find(({ target }) => target === name)?.auc ?? null);
  const cells = sources.map((name) => rowOf(pairs.filter(({ source }) => source === name)));
  const last = baseline.length > 0;
  return {
    kind: "heatmap",
    x: { label: "Target", names: targets },
    y: { label: "Source", names: last ? [...sources, "(size)"] : sources },
    cells: last ? [...cells, rowOf(baseline)] : cells,
  };
}

export function pairFigure({ protocol, summary, results }: EvaluateResult): Figure | false {
  const best = bestFirst(summary).find(({ method, auc }) => method !== BASELINE && auc !== null);
  if (!protocol?.startsWith("pairs") || best === undefined) return false;
  const of = (name: string) => results.filter(({ method }) => method === name);
  const caption = `Darker is higher; the mean is ${showNumber(best.auc)}. Sorting by size needs no source, so it has one row.`;
  return figure(
    "auc-pairs",
    `AUC of ${best.method}, by source and target`,
    caption,
    pairHeatmap(of(best.method), of(BASELINE)),
  );
}
