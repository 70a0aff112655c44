import type { Section } from "../report.js";
import { namedIn, type Chart, type Named } from "./chart.js";

/** Okabe and Ito's colours, which colour-blind readers can tell apart, on white and on black. */
export const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#b5a400"];

const keyOf = ({ name, baseline }: Named): string => `${baseline ? "grey" : "colour"} ${name}`;

/**
 * Gives each name the next tone, passing over a colour that another name in one of its charts has.
 * Charts with a legend choose first, since there the colour is all that names a series.
 */
function chooseTones(charts: readonly Chart[]): Map<string, number> {
  const keyed = charts.filter((chart) => "series" in chart || "traces" in chart).map(namedIn);
  const tones = new Map<string, number>();
  const next = { grey: 0, colour: 0 };
  for (const named of [...keyed, ...charts.map(namedIn)].flat()) {
    const key = keyOf(named);
    if (tones.has(key)) continue;
    const beside = keyed.filter((all) => all.some((other) => keyOf(other) === key)).flat();
    const coloured = beside.filter((other) => !other.baseline && tones.has(keyOf(other)));
    const taken = new Set(coloured.map((other) => tones.get(keyOf(other))! % COLOURS.length));
    while (!named.baseline && taken.size < COLOURS.length && taken.has(next.colour % COLOURS.length))
      next.colour++;
    tones.set(key, next[named.baseline ? "grey" : "colour"]++);
  }
  return tones;
}

function withTones(chart: Chart, tones: ReadonlyMap<string, number>): Chart {
  const toned = <Item extends Named>(items: readonly Item[]): Item[] =>
    items.map((item) => ({ ...item, tone: tones.get(keyOf(item)) }));
  if ("series" in chart) return { ...chart, series: toned(chart.series) };
  if ("groups" in chart) return { ...chart, groups: toned(chart.groups) };
  if ("traces" in chart) return { ...chart, traces: toned(chart.traces) };
  return "ranks" in chart ? { ...chart, ranks: toned(chart.ranks) } : chart;
}

/** The same sections, in which a name has one colour, shape and dash in every figure. */
export function figuresInStep(sections: readonly Section[]): Section[] {
  const all = sections.flatMap(({ blocks }) => blocks);
  const tones = chooseTones(all.flatMap((block) => (block.type === "figure" ? [block.chart] : [])));
  return sections.map(({ title, blocks }) => ({
    title,
    blocks: blocks.map((block) =>
      block.type === "figure" ? { ...block, chart: withTones(block.chart, tones) } : block,
    ),
  }));
}
