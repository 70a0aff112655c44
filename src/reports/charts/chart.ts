export type Point = readonly [x: number, y: number];

export type Axis = {
  readonly label: string;
  readonly domain?: readonly [number, number];
  /** Values are shares from 0 to 1, and are shown as percentages. */
  readonly share?: boolean;
  readonly ticks?: readonly number[];
};

/** A labelled value that a chart marks with a dashed line. */
export type Reference = { readonly label: string; readonly value: number };

export type Named = {
  readonly name: string;
  /** A baseline is drawn in grey, so that the colours are left to the methods. */
  readonly baseline?: boolean;
  /** Which colour, or which dashes of grey. Without it, they go by the order in the chart. */
  readonly tone?: number;
};

/** One value for each of a chart's categories. */
export type Series = Named & { readonly values: readonly (number | null)[] };

export type Trace = Named & { readonly points: readonly Point[] };

export type Bars = {
  readonly kind: "bars";
  readonly axis: Axis;
  readonly categories: readonly string[];
  readonly series: readonly Series[];
  readonly reference?: Reference;
};

export type Boxes = {
  readonly kind: "boxes";
  readonly axis: Axis;
  readonly groups: readonly Series[];
};

export type Heatmap = {
  readonly kind: "heatmap";
  readonly x: { readonly label: string; readonly names: readonly string[] };
  readonly y: { readonly label: string; readonly names: readonly string[] };
  /** One list for each name of `y`. */
  readonly cells: readonly (readonly (number | null)[])[];
};

export type Lines = {
  readonly kind: "lines";
  readonly x: Axis;
  readonly y: Axis;
  readonly traces: readonly Trace[];
  /** With a marker at each point, or without. */
  readonly shape: "marked" | "curve";
  /** A value on the x axis. */
  readonly reference?: Reference;
};

export type Scatter = {
  readonly kind: "scatter";
  readonly x: Axis;
  readonly y: Axis;
  readonly traces: readonly Trace[];
  /** Draws the line y = x. */
  readonly diagonal?: boolean;
};

export type CriticalDifference = {
  readonly kind: "critical-difference";
  /** Rank 1 is the best. */
  readonly ranks: readonly (Named & { readonly rank: number })[];
  readonly difference: number;
};

export type Chart = Bars | Boxes | Heatmap | Lines | Scatter | CriticalDifference;

/** What a chart tells apart by colour. */
export function namedIn(chart: Chart): readonly Named[] {
  if ("series" in chart) return chart.series;
  if ("groups" in chart) return chart.groups;
  if ("traces" in chart) return chart.traces;
  return "ranks" in chart ? chart.ranks : [];
}

/** The words on a chart's axes and in its legend. */
export function labelsOf(chart: Chart): string[] {
  if ("ranks" in chart) return ["Critical difference", ...chart.ranks.map(({ name }) => name)];
  const axes = "axis" in chart ? [chart.axis] : "x" in chart ? [chart.x, chart.y] : [];
  return [...axes.map(({ label }) => label), ...namedIn(chart).map(({ name }) => name)];
}
