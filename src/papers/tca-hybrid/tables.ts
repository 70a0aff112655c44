// The TCA paper's tables, from the results of each condition on the 20 pairs.
import { groupBy } from "../../base/group.js";
import { mean } from "../../math/vector.js";
import { comparePaired } from "../../statistics/compare-paired.js";
import { deviation, meanInterval } from "../../statistics/describe.js";
import type { StudyFile } from "../../studies/evaluate-result.js";
import { paperTable, type Cells, type PaperTable } from "../paper-table.js";
import { ABLATION, DEFAULT_K, SQUARE, SWEEP, type Condition } from "./conditions.js";
import { TCA_TABLES } from "./published.js";
import type { TcaReproduction } from "./result.js";

const SCORES = ["auc", "f1", "mcc"] as const;

export type Scores = Readonly<Record<(typeof SCORES)[number] | "targetLabels", number>>;

export type Pair = {
  readonly source: string;
  readonly target: string;
  readonly scores: Readonly<Record<Condition, Scores>>;
  readonly mmd: Readonly<Record<"before" | "after" | "afterStandardised", number>>;
};

export const valuesOf = (
  pairs: readonly Pair[],
  condition: Condition,
  score: keyof Scores = "auc",
): number[] => pairs.map(({ scores }) => scores[condition][score]);

const meansOf = (pairs: readonly Pair[], condition: Condition): number[] =>
  SCORES.map((score) => mean(valuesOf(pairs, condition, score)));

export const reductionOf = ({ mmd }: Pair): number =>
  mmd.before > 0 ? 100 * (1 - mmd.after / mmd.before) : 0;

const headlineOf = ({ scores }: Pair): [tca: number, none: number] => [
  scores.pooledTca.auc,
  scores.strictNone.auc,
];

function testRow(pairs: readonly Pair[], score: keyof Scores): Cells {
  const [tca, none] = [valuesOf(pairs, "pooledTca", score), valuesOf(pairs, "strictNone", score)];
  const { difference, w, p, rankBiserial, cliffsDelta, effect } = comparePaired(tca, none, {
    alternative: "greater",
  });
  const { low, high } = meanInterval(tca)!;
  const size = effect[0]!.toUpperCase() + effect.slice(1);
  return [
    score.toUpperCase(),
    mean(tca),
    mean(none),
    difference,
    w,
    p,
    rankBiserial,
    cliffsDelta,
    size,
    low,
    high,
  ];
}

function sourceRows(bySource: readonly Pair[][], files: readonly StudyFile[]): Cells[] {
  const rows = bySource.map((pairs) => {
    const { name, rows: n, defective } = files.find((file) => file.name === pairs[0]!.source)!;
    const [auc, ...others] = meansOf(pairs, "pooledTca");
    return {
      auc: auc!,
      cells: [name, n, defective / n, auc!, deviation(valuesOf(pairs, "pooledTca")), ...others],
    };
  });
  return rows.sort((a, b) => b.auc - a.auc).map(({ cells }) => cells);
}

/** The best k is picked on test labels, as in the paper, so its AUC is no estimate of what tuning would give. */
function sweepOf(pairs: readonly Pair[]): { aucs: number[]; bestK: number; best: number; cost: number } {
  const aucs = SWEEP.map((k) => mean(valuesOf(pairs, `k${k}`)));
  const best = Math.max(...aucs);
  return { aucs, bestK: SWEEP[aucs.indexOf(best)]!, best, cost: aucs[SWEEP.indexOf(DEFAULT_K)]! - best };
}

function sweepRows(bySource: readonly Pair[][]): Cells[] {
  const sweeps = bySource.map(sweepOf);
  return [
    ...sweeps.map(({ aucs, bestK, cost }, i) => [bySource[i]![0]!.source, ...aucs, bestK, cost]),
    ["Mean", ...sweepOf(bySource.flat()).aucs, null, mean(sweeps.map(({ cost }) => cost))],
  ];
}

function squareTables(pairs: readonly Pair[]): { square: PaperTable; "square-pairs": PaperTable } {
  const square = paperTable(
    { title: "Protocol against alignment", keys: 2, columns: "condition protocol target_labels auc f1 mcc" },
    SQUARE.map(({ condition, title, protocol }) => [
      title,
      protocol,
      Math.round(mean(valuesOf(pairs, condition, "targetLabels"))),
      ...meansOf(pairs, condition),
    ]),
  );
  const columns = ["source", "target", ...SQUARE.map(({ column }) => column)].join(" ");
  const byPair = paperTable(
    { title: "Protocol against alignment: AUC on each pair", keys: 2, columns },
    pairs.map(({ source, target, scores }) => [
      source,
      target,
      ...SQUARE.map(({ condition }) => scores[condition].auc),
    ]),
  );
  return { square, "square-pairs": byPair };
}

export function tcaTables(pairs: readonly Pair[], files: readonly StudyFile[]): TcaReproduction["tables"] {
  const bySource = groupBy(pairs, ({ source }) => source);
  const table1 = files.map(({ name, rows, defective }) => [name, rows, defective / rows]);
  const table2a = pairs.map((pair) => {
    const [tca, none] = headlineOf(pair);
    return [pair.source, pair.target, tca, none, tca - none];
  });
  const table2b = SCORES.map((score) => testRow(pairs, score));
  const table3 = ABLATION.map((condition, i) => [
    TCA_TABLES.table3.rows[i]![0],
    ...meansOf(pairs, condition),
  ]);
  const table5b = pairs
    .filter(({ target }) => target === "CM1")
    .map((pair) => {
      const [{ aucs, bestK, best }, [, none]] = [sweepOf([pair]), headlineOf(pair)];
      return [pair.source, pair.target, ...aucs, bestK, best, none, best - none];
    });
  const table6 = pairs.map((pair) => {
    const [{ source, target, mmd }, [tca, none]] = [pair, headlineOf(pair)];
    return [source, target, mmd.before, mmd.after, reductionOf(pair), tca, none, tca > none ? "Yes" : "No"];
  });
  return {
    table1: paperTable(TCA_TABLES.table1, table1),
    table2a: paperTable(TCA_TABLES.table2a, table2a),
    table2b: paperTable(TCA_TABLES.table2b, table2b),
    table3: paperTable(TCA_TABLES.table3, table3),
    table4: paperTable(TCA_TABLES.table4, sourceRows(bySource, files)),
    table5a: paperTable(TCA_TABLES.table5a, sweepRows(bySource)),
    table5b: paperTable(TCA_TABLES.table5b, table5b),
    table6: paperTable(TCA_TABLES.table6, table6),
    ...squareTables(pairs),
  };
}
