import { count } from "../../base/text.js";
import { groupBy } from "../../base/group.js";
import { SHUFFLES, type Importance } from "../../methods/importance.js";
import type { MethodImportance } from "../../studies/summarise-importance.js";
import { ifAny, number, tableOf, text, topOf, type Fields } from "../fields.js";
import type { Audience, Section } from "../report.js";
import { figure, MOST_SERIES } from "./evaluate-figures.js";
import { BASELINE } from "./measure-fields.js";

type Row = Importance & Partial<MethodImportance>;

const MOST_BARS = 15;

const CAPTION =
  `The AUC that the model loses when one metric is shuffled among the modules, as a mean of ${SHUFFLES} shuffles. ` +
  "Metrics that rise together stand in for each other, so each can seem less important than it is.";

/** `rows` hold each method's metrics, the most important first. */
export function importanceSection(rows: readonly Row[] | undefined, audience: Audience): Section | false {
  if (!rows?.length) return false;
  const byMethod = groupBy(rows, ({ method }) => method);
  // Size's one bar would dwarf the others, and says nothing new.
  const others = byMethod.filter(([first]) => first!.method !== BASELINE);
  const drawn = (others.length > 0 ? others : byMethod).slice(0, MOST_SERIES);
  const metrics = [
    ...new Set(
      drawn
        .flat()
        .sort((a, b) => b.aucLost - a.aucLost)
        .map(({ metric }) => metric),
    ),
  ];
  const categories = metrics.slice(0, drawn.length > 2 ? MOST_BARS / 3 + 3 : MOST_BARS);
  const series = drawn.map((own) => ({
    name: own[0]!.method ?? "AUC lost",
    values: categories.map((name) => own.find(({ metric }) => metric === name)?.aucLost ?? null),
  }));
  const cut =
    categories.length < metrics.length
      ? ` These are the first ${categories.length} of ${count(metrics.length, "metric")}.`
      : "";
  const tops = byMethod.map((own) => topOf(own, audience));
  const fields: Fields<Row> = [
    ifAny(
      rows,
      text("method", "Method", ({ method }) => method),
    ),
    text("metric", "Metric", ({ metric }) => metric),
    number("aucLost", "AUC lost", "measure", ({ aucLost }) => aucLost),
    ifAny(
      rows,
      number("ciLow", "95% from", "measure", ({ interval }) => interval?.low),
    ),
    ifAny(
      rows,
      number("ciHigh", "95% to", "measure", ({ interval }) => interval?.high),
    ),
    ifAny(
      rows,
      number("esdGroup", "ESD group", "count", ({ esdGroup }) => esdGroup),
    ),
  ];
  const about = {
    name: "importance",
    title: "Importance of each metric",
    caption: audience.page ? tops[0]!.more : `${CAPTION} ${tops[0]!.more}`.trim(),
  };
  return {
    title: "Importance",
    blocks: [
      figure("importance", "Which metrics the ranking rests on", CAPTION + cut, {
        kind: "bars",
        axis: { label: "AUC lost" },
        categories,
        series,
      }),
      tableOf(
        about,
        fields,
        tops.flatMap(({ shown }) => shown),
      ),
    ],
  };
}
