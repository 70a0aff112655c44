import * as Plot from "@observablehq/plot";
import type { Axis, Lines, Scatter } from "./chart.js";
import { legend, type Key } from "./legend.js";
import { GREY, looksOf, valueScale } from "./look.js";

function frame(
  { x, y, traces }: Lines | Scatter,
  key: Key,
  width: number,
  marks: Plot.Markish[],
): Plot.PlotOptions {
  const marginLeft = 58;
  const names = traces.map(({ name }) => name);
  const above = legend(names, looksOf(traces), { key, width, marginLeft });
  const scale = (axis: Axis, side: 0 | 1, length: number): Plot.ScaleOptions => {
    // Plot would label a lone value with six decimals.
    const lone = new Set(traces.flatMap(({ points }) => points.map((point) => point[side]))).size === 1;
    return {
      ...(lone && { tickFormat: ".3~f" }),
      ...valueScale(axis, length),
      inset: key === "line" ? 0 : 8,
    };
  };
  return {
    height: above.marginTop + 44 + Math.max(240, width * 0.46),
    marginTop: above.marginTop,
    marginLeft,
    marginBottom: 44,
    x: scale(x, 0, width),
    y: scale(y, 1, 500),
    marks: [Plot.frame({ anchor: "bottom" }), ...marks, ...above.marks],
  };
}

export function linesPlot(chart: Lines, width: number): Plot.PlotOptions {
  const { traces, shape, reference } = chart;

  const lines = looksOf(traces).map(({ colour, symbol, dashes }, i) => [
    Plot.line(traces[i]!.points, { stroke: colour, strokeWidth: 2, strokeDasharray: dashes }),
    shape === "marked" ? Plot.dot(traces[i]!.points, { fill: colour, symbol, r: 4 }) : null,
  ]);
  return frame(chart, shape === "marked" ? "marked-line" : "line", width, [
    reference && Plot.ruleX([reference.value], { strokeDasharray: "2 3", strokeOpacity: 0.7 }),
    reference &&
      Plot.text([reference.label], { x: reference.value, frameAnchor: "top", dy: -13, fontSize: 11 }),
    // The first trace matters most, so it lies on top.
    ...lines.reverse(),
  ]);
}

export function scatterPlot(chart: Scatter, width: number): Plot.PlotOptions {
  const { traces, diagonal } = chart;
  const values = traces.flatMap(({ points }) => points.flat());
  const ends = [Math.min(...values), Math.max(...values)].map((value) => [value, value]);
  return frame(chart, "symbol", width, [
    diagonal ? Plot.line(ends, { stroke: GREY, strokeWidth: 1, strokeDasharray: "4 3" }) : null,
    ...looksOf(traces).map(({ colour, symbol }, i) =>
      Plot.dot(traces[i]!.points, {
        fill: colour,
        fillOpacity: 0.85,
        symbol,
        ...(traces[i]!.baseline ? { r: 7, stroke: "currentColor", strokeWidth: 1 } : { r: 4.5 }),
      }),
    ),
  ]);
}
