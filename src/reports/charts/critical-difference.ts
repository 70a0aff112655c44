import * as Plot from "@observablehq/plot";
import type { CriticalDifference } from "./chart.js";
import { label, looksOf, widestLabel } from "./look.js";

type Span = readonly [low: number, high: number];

/** The longest runs of sorted ranks that lie within `difference` of one another. */
export function cliques(sorted: readonly number[], difference: number): Span[] {
  const spans: Span[] = [];
  let reached = 0;
  for (const [first, low] of sorted.entries()) {
    const last = sorted.findLastIndex((rank) => rank - low < difference);
    if (last > first && last > reached) spans.push([low, sorted[last]!]);
    reached = Math.max(reached, last);
  }
  return spans;
}

/** Demšar's diagram. The y scale counts pixels down from the axis. */
export function criticalDifferencePlot(
  { ranks, difference }: CriticalDifference,
  width: number,
): Plot.PlotOptions {
  const sorted = ranks.toSorted((a, b) => a.rank - b.rank);
  const worst = sorted.length;
  const spans = cliques(
    sorted.map(({ rank }) => rank),
    difference,
  );
  // A phone has room for names on one side only.
  const onLeft = width < 500 ? worst : Math.ceil(worst / 2);
  const top = 22 + spans.length * 8;
  const looks = looksOf(sorted);
  const methods = sorted.map(({ name, rank }, i) => ({
    rank,
    left: i < onLeft,
    y: top + 20 * (i < onLeft ? i : worst - 1 - i),
    text: `${label(name, Math.max(130, width * 0.22))} (${rank.toFixed(2)})`,
    stroke: looks[i]!.colour,
  }));
  const sides = [true, false].map((left) => methods.filter((method) => method.left === left));
  const [marginLeft, marginRight] = sides.map((side) => widestLabel(side.map(({ text }) => text)) + 14);
  const depth = top + 20 * (onLeft - 1) + 12;
  const ruler = { x1: 1, x2: Math.min(worst, 1 + difference), dy: -36 };
  return {
    height: 62 + depth,
    marginTop: 62,
    marginLeft: marginLeft!,
    marginRight: marginRight!,
    marginBottom: 0,
    x: {
      domain: [1, worst],
      axis: "top",
      ticks: Math.min(worst - 1, width / 70),
      tickFormat: "d",
      label: null,
    },
    y: { domain: [depth, 0], axis: null },
    marks: [
      Plot.ruleY([0]),
      Plot.ruleY([0], { ...ruler, marker: "tick", strokeWidth: 1.5 }),
      Plot.text([`Critical difference ${difference.toFixed(2)}`], { frameAnchor: "top-left", dy: -56 }),
      Plot.ruleX(methods, { x: "rank", y1: 0, y2: "y", stroke: "stroke" }),
      Plot.ruleY(methods, { y: "y", x1: "rank", x2: ({ left }) => (left ? 1 : worst), stroke: "stroke" }),
      Plot.text(sides[0], { x: 1, y: "y", text: "text", textAnchor: "end", dx: -6 }),
      Plot.text(sides[1], { x: worst, y: "y", text: "text", textAnchor: "start", dx: 6 }),
      Plot.ruleY(spans, {
        y: (_, i) => 12 + 8 * i,
        x1: "0",
        x2: "1",
        stroke: "currentColor",
        strokeWidth: 4,
        strokeLinecap: "round",
      }),
    ],
  };
}
