import { mean } from "../../math/vector.js";
import type { Figure } from "../../reports/report.js";
import { figure, pairHeatmap } from "../../reports/views/evaluate-figures.js";
import { BASELINE } from "../../reports/views/measure-fields.js";
import type { TableRow } from "../paper-table.js";
import { columnOf, numberAt } from "../paper-view.js";
import type { TcaReproduction } from "./result.js";

const AUC = { label: "AUC", domain: [0, 1] } as const;

const pairNames = (rows: readonly TableRow[]): string[] =>
  rows.map(
    (row) =>
      `${row.source}→${row.target}${numberAt(row, "tca_auc")! < numberAt(row, "no_tca_auc")! ? "*" : ""}`,
  );

const STAR = "A star marks a pair where TCA has the lower AUC.";

/** The paper's Figures 2 to 6, drawn from our figures, and the square of protocol against alignment. */
export function tcaFigures({
  tables,
  square,
}: TcaReproduction): Record<"square" | `figure${2 | 3 | 4 | 5 | 6}`, Figure> {
  const pairs = tables.table2a.rows;
  const sizeRows = tables["square-pairs"].rows;
  const sizeOf = ({ source, target }: TableRow) =>
    numberAt(
      sizeRows.find((row) => row.source === source && row.target === target),
      "loc_auc",
    );
  const cells = (aucOf: (row: TableRow) => number | null) =>
    pairs.map((row) => ({ source: `${row.source}`, target: `${row.target}`, auc: aucOf(row) }));
  const sources = tables.table4.rows.toSorted((a, b) => numberAt(b, "mean_auc")! - numberAt(a, "mean_auc")!);
  const ks = tables.table5a.columns.filter((key) => /^k\d+$/.test(key)).map((key) => Number(key.slice(1)));
  const sweeps = tables.table5a.rows.filter(({ source }) => source !== "Mean");
  return {
    square: figure(
      "square",
      "Mean AUC, by protocol and alignment",
      "The paper sets the first bar against the fourth, which differs from it in both respects.",
      {
        kind: "bars",
        axis: { ...AUC, label: "Mean AUC" },
        categories: ["With target labels", "No target labels"],
        series: [
          { name: "With TCA", values: [square.pooledTca, square.strictTca] },
          { name: "Without TCA", values: [square.pooledNone, square.strictNone] },
        ],
        reference: { label: `size: ${square.size.toFixed(3)}`, value: square.size },
      },
    ),
    figure2: figure(
      "figure2",
      "Figure 2. AUC for each pair of source and target",
      `${STAR} As in the paper, only TCA trains on labels of the target.`,
      {
        kind: "bars",
        axis: AUC,
        categories: pairNames(pairs),
        series: [
          { name: "TCA hybrid", values: columnOf(pairs, "tca_auc") },
          { name: "No TCA, no target labels", values: columnOf(pairs, "no_tca_auc") },
          { name: BASELINE, baseline: true, values: pairs.map(sizeOf) },
        ],
      },
    ),
    figure3: figure(
      "figure3",
      "Figure 3. AUC of the TCA hybrid, by source and target",
      "Darker is higher. The last row is the AUC of sorting each target by size.",
      pairHeatmap(
        cells((row) => numberAt(row, "tca_auc")),
        cells(sizeOf),
      ),
    ),
    figure4: figure(
      "figure4",
      "Figure 4. Mean AUC and F1 of each source",
      "Means over each source's targets, with sorting by size on the same targets.",
      {
        kind: "bars",
        axis: { ...AUC, label: "Mean over targets" },
        categories: sources.map(({ source }) => `${source}`),
        series: [
          { name: "AUC", values: columnOf(sources, "mean_auc") },
          { name: "F1", values: columnOf(sources, "mean_f1") },
          {
            name: "AUC of size",
            baseline: true,
            values: sources.map(({ source }) =>
              mean(pairs.filter((row) => row.source === source).map((row) => sizeOf(row)!)),
            ),
          },
        ],
      },
    ),
    figure5: figure(
      "figure5",
      "Figure 5. Mean AUC of each source, by the number of components",
      "The axis does not start at zero. The grey line is the mean for sorting by size, over all pairs.",
      {
        kind: "lines",
        shape: "marked",
        x: { label: "Components, k", ticks: ks },
        y: { label: "Mean AUC" },
        traces: [
          ...sweeps.map((row) => ({
            name: `${row.source}`,
            points: ks.map((k) => [k, numberAt(row, `k${k}`)!] as const),
          })),
          { name: BASELINE, baseline: true, points: ks.map((k) => [k, square.size] as const) },
        ],
        reference: { label: "default", value: 10 },
      },
    ),
    figure6: figure(
      "figure6",
      "Figure 6. MMD before and after alignment",
      `MMD is a distance between the source and the target. ${STAR}`,
      {
        kind: "bars",
        axis: { label: "MMD" },
        categories: pairNames(tables.table6.rows),
        series: [
          { name: "Before", values: columnOf(tables.table6.rows, "mmd_before") },
          { name: "After", values: columnOf(tables.table6.rows, "mmd_after") },
        ],
      },
    ),
  };
}
