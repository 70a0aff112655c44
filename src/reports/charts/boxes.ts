import * as Plot from "@observablehq/plot";
import type { Boxes } from "./chart.js";
import { label, looksOf, nameScale, valueScale, widestLabel } from "./look.js";

/** Tukey's box plots, with every value drawn as a dot over its box. */
export function boxesPlot({ axis, groups }: Boxes, width: number): Plot.PlotOptions {
  const labels = groups.map(({ name }) => label(name, width * 0.4));
  const looks = looksOf(groups);
  const marks = groups.flatMap((group, i) => {
    const { colour } = looks[i]!;
    const values = group.values.filter((value) => value !== null);
    const at = { x: Plot.identity, y: () => i };
    return [
      Plot.boxX(values, { ...at, fill: colour, fillOpacity: 0.35, r: 0, strokeWidth: 2 }),
      Plot.dot(values, { ...at, fill: colour, fillOpacity: 0.75, r: 2.2 }),
    ];
  });
  return {
    height: 52 + groups.length * (groups.length > 8 ? 26 : 40),
    marginTop: 8,
    marginLeft: widestLabel(labels) + 14,
    marginBottom: 44,
    x: { ...valueScale(axis, width), inset: 4 },
    y: { ...nameScale(labels), padding: 0.35 },
    marks,
  };
}
