// Ryu and Baik's tables, from each model's medians on each target.
import { groupBy } from "../../base/group.js";
import { median } from "../../math/vector.js";
import { balance, gMean } from "../../measures/confusion.js";
import { comparePaired } from "../../statistics/compare-paired.js";
import { holm } from "../../statistics/holm.js";
import { rankSum } from "../../statistics/wilcoxon.js";
import type { StudyFile } from "../../studies/evaluate-result.js";
import { paperTable, type Cells } from "../paper-table.js";
import { TCSBOOST_TABLES } from "./published.js";
import type { TcsboostReproduction } from "./result.js";

const MEASURES = ["pd", "pf", "g_mean", "balance", "auc"] as const;

type Measure = (typeof MEASURES)[number];

export type Model = {
  readonly key: string;
  readonly title: string;
  /** Each of these has one value for each target. */
  readonly targetLabels?: readonly number[];
  readonly values: Readonly<Partial<Record<Measure, readonly number[]>>>;
};

const TUNED = ["hs", "hs-1.2"];

/** What the tuned models are set against. */
const QUESTIONS = { "cp-nb": "RQ1", "cp-nb-nn": "RQ1", tcsboost: "RQ1", "wp-nb": "RQ2", size: "baseline" };

/** Table 8, with the G-mean and Balance that follow from its PD and PF. */
function publishedModel({ key, title }: Model): Model[] {
  const { columns, rows } = TCSBOOST_TABLES.table8;
  const at = columns.split(" ").indexOf(`${key}_pd`);
  if (at < 0) return [];
  const [pd, pf] = [at, at + 1].map((j) => rows.slice(0, -1).map((row) => row[j] as number)) as [
    number[],
    number[],
  ];
  const derive = (measure: typeof gMean): number[] => pd.map((value, i) => measure(value, pf[i]!));
  return [{ key, title, values: { pd, pf, g_mean: derive(gMean), balance: derive(balance) } }];
}

function targetRows(
  targets: readonly string[],
  models: readonly Model[],
  measures: readonly Measure[],
): Cells[] {
  const columns = models.flatMap(({ values }) => measures.map((measure) => values[measure]!));
  return [
    ...targets.map((target, i) => [target, ...columns.map((values) => values[i]!)]),
    ["median", ...columns.map(median)],
  ];
}

const medianRow = ({ key, title, targetLabels, values }: Model): Cells => [
  key,
  title,
  targetLabels && Math.round(median(targetLabels)),
  ...MEASURES.flatMap((measure) => (values[measure] ? median(values[measure]) : [])),
];

/** Holm's correction runs over the tests of one question on one measure. */
function testRows(models: readonly Model[]): Cells[] {
  const valuesOf = (key: string, measure: Measure) =>
    models.find((model) => model.key === key)?.values[measure];
  const tests = MEASURES.flatMap((measure) =>
    Object.entries(QUESTIONS).flatMap(([against, question]) =>
      TUNED.flatMap((model) => {
        const [a, b] = [valuesOf(model, measure), valuesOf(against, measure)];
        if (!a || !b) return [];
        return { question, model, against, measure, ...comparePaired(a, b), rankSumP: rankSum(a, b).p };
      }),
    ),
  );
  return groupBy(tests, ({ question }) => question)
    .flatMap((own) => groupBy(own, ({ measure }) => measure))
    .flatMap((family) => {
      const corrected = holm(family.map(({ p }) => p));
      return family.map((test, i) => {
        const { question, model, against, measure, difference, above, below, w, p } = test;
        const effects = [test.rankBiserial, test.a12, test.cliffsDelta, test.effect];
        const cells = [difference, above, below, w, p, corrected[i]!, test.rankSumP, ...effects];
        return [question, model, against, measure, ...cells];
      });
    });
}

export function tcsboostTables(
  models: readonly Model[],
  files: readonly StudyFile[],
): TcsboostReproduction["tables"] {
  const targets = files.map(({ name }) => name);
  const published = models.flatMap(publishedModel);
  const six = models.filter(({ key }) => published.some((model) => model.key === key));
  const table5 = files.map(({ name, rows, defective }) => [name, rows, defective, (100 * defective) / rows]);
  const table9 = {
    title: "Median G-mean and Balance (the paper's are derived from its Table 8)",
    keys: 1,
    columns: ["target", ...six.flatMap(({ key }) => [`${key}_g_mean`, `${key}_balance`])].join(" "),
    rows: targetRows(targets, published, ["g_mean", "balance"]),
  };
  const medians = {
    title:
      "Each model's median over the targets (the paper's G-mean and Balance are derived from its Table 8)",
    keys: 2,
    columns: `model title target_labels ${MEASURES.join(" ")}`,
    rows: published.map(medianRow),
  };
  const tests = {
    title: "TCSBoost.HS against the other models (the paper's are the same tests on its Table 8)",
    keys: 4,
    columns:
      "question model against measure difference above below w p holm_p rank_sum_p rank_biserial a12 cliffs_d effect",
    rows: testRows(published),
  };
  return {
    table5: paperTable(TCSBOOST_TABLES.table5, table5),
    table8: paperTable(TCSBOOST_TABLES.table8, targetRows(targets, six, ["pd", "pf"])),
    table9: paperTable(table9, targetRows(targets, six, ["g_mean", "balance"])),
    medians: paperTable(medians, models.map(medianRow)),
    tests: paperTable(tests, testRows(models)),
  };
}
