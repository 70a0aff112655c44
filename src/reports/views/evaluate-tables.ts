import { count } from "../../base/text.js";
import { MEASURE_NAMES, MEASURES, tellingMeasures, type MeasureName } from "../../measures/catalogue.js";
import type {
  Comparison,
  MethodPair,
  MethodStanding,
  MethodSummary,
  SplitResult,
  StudyFile,
} from "../../studies/evaluate-result.js";
import { showNumber } from "../cells.js";
import { ifAny, number, tableOf, text, topOf, type Fields } from "../fields.js";
import type { Audience, ReportTable } from "../report.js";
import { MOST_SERIES } from "./evaluate-figures.js";
import { againstSize } from "./evaluate-findings.js";
import { measureFields, showP } from "./measure-fields.js";

const method = text<{ readonly method: string }>("method", "Method", (item) => item.method);
const targetLabels = number<{ readonly targetLabels: number }>(
  "targetLabels",
  "Target labels",
  "count",
  (item) => item.targetLabels,
);

export function meansTable(
  summary: readonly MethodSummary[],
  names: readonly MeasureName[],
  about: Omit<ReportTable, "type" | "columns" | "rows">,
): ReportTable | false {
  const fields = measureFields(tellingMeasures(names, summary), summary);
  const labels = names.includes("auc") && targetLabels;
  return fields.some(Boolean) && tableOf(about, [method, labels, ...fields], summary);
}

export function spreadTable(summary: readonly MethodSummary[]): ReportTable {
  const rows = tellingMeasures(MEASURE_NAMES, summary)
    .flatMap((name) => summary.map((of) => ({ name, ...of })))
    .filter((row) => row[row.name] !== null);
  const fields: Fields<(typeof rows)[number]> = [
    text("measure", "Measure", ({ name }) => MEASURES[name].title),
    method,
    number("mean", "Mean", "measure", (row) => row[row.name]),
    number("sd", "Deviation", "measure", ({ sd, name }) => sd[name]),
    number("median", "Median", "measure", ({ median, name }) => median[name]),
  ];
  return tableOf(
    { name: "measures", title: "Every measure: mean, deviation and median", detail: true },
    fields,
    rows,
  );
}

export function standingsTable(comparison: Comparison, detail: boolean): ReportTable {
  const { measure, standings, targets, friedman } = comparison;
  const tests = new Map(againstSize(comparison).map((test) => [test.method, test]));
  const fields: Fields<MethodStanding> = [
    method,
    number("mean", "Mean", "measure", ({ mean }) => mean),
    number("ciLow", "95% from", "measure", ({ interval }) => interval?.low),
    number("ciHigh", "95% to", "measure", ({ interval }) => interval?.high),
    number("meanRank", "Mean rank", "hundredths", ({ meanRank }) => meanRank),
    number("group", "Group", "count", ({ group }) => group),
    ifAny(
      standings,
      number("esdGroup", "ESD group", "count", ({ esdGroup }) => esdGroup),
    ),
    tests.size > 0 &&
      number("minusSize", "Minus size", "difference", (of) => tests.get(of.method)?.difference),
    tests.size > 0 && number("holmP", "Holm's p", "p-value", (of) => tests.get(of.method)?.holmP),
  ];
  const { title, better } = MEASURES[measure];
  const caption =
    `${better === "lower" ? "Lower is better. " : ""}One value for each of ${count(targets.length, "target")}. Groups are Scott-Knott's, by significance and by effect size (ESD), and p is Wilcoxon's against size, corrected over all pairs of methods. ` +
    `Friedman's statistic is ${showNumber(friedman.statistic, "plain")} (${showP(friedman.p)}).`;
  return tableOf(
    { name: `${measure}-standings`, title: `Standings by ${title}`, caption, detail },
    fields,
    standings,
  );
}

export function pairsTable({ measure, pairs }: Comparison): ReportTable {
  const fields: Fields<MethodPair> = [
    text("first", "First", ({ first }) => first),
    text("second", "Second", ({ second }) => second),
    number("difference", "Difference", "difference", ({ difference }) => difference),
    number("above", "Above", "count", ({ above }) => above),
    number("below", "Below", "count", ({ below }) => below),
    number("w", "W", "plain", ({ w }) => w),
    number("p", "p", "p-value", ({ p }) => p),
    number("holmP", "Holm's p", "p-value", ({ holmP }) => holmP),
    number("nemenyiP", "Nemenyi's p", "p-value", ({ nemenyiP }) => nemenyiP),
    number("rankBiserial", "Rank-biserial r", "measure", ({ rankBiserial }) => rankBiserial),
    number("a12", "A12", "measure", ({ a12 }) => a12),
    number("cliffsDelta", "Cliff's delta", "measure", ({ cliffsDelta }) => cliffsDelta),
    text("effect", "Effect", ({ effect }) => effect),
  ];
  const about = {
    name: `${measure}-tests`,
    title: `Every pair of methods, by ${MEASURES[measure].title}`,
    detail: true,
  };
  return tableOf(
    { ...about, caption: "First minus second. Wilcoxon's signed-rank test, two-sided." },
    fields,
    pairs,
  );
}

export function targetTable({ targets, standings }: Comparison, audience: Audience): ReportTable {
  const { shown, more } = topOf([...targets.keys()], audience);
  const fields: Fields<number> = [
    text("target", "Target", (i) => targets[i], "tail"),
    ...standings.map((of) => number<number>(of.method, of.method, "measure", (i) => of.values[i])),
  ];
  const detail = audience.page || standings.length > MOST_SERIES;
  return tableOf({ name: "auc-targets", title: "AUC by target", caption: more, detail }, fields, shown);
}

export function resultFields(measures: Fields<SplitResult>): Fields<SplitResult> {
  const source = text<SplitResult>("source", "Source", (result) => result.source);
  return [
    method,
    source,
    text("target", "Target", ({ target }) => target),
    targetLabels,
    number("runs", "Runs", "count", ({ runs }) => runs),
    ...measures,
  ];
}

export function filesTable(files: readonly StudyFile[]): ReportTable {
  const fields: Fields<StudyFile> = [
    text("name", "File", ({ name }) => name),
    text("project", "Project", ({ project }) => project),
    number("rows", "Rows", "count", ({ rows }) => rows),
    number("defective", "Defective", "count", ({ defective }) => defective),
    text("hash", "SHA-256 of the data as read", ({ hash }) => hash),
  ];
  return tableOf({ name: "files", title: "The data", detail: true }, fields, files);
}
