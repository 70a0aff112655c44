import { MEASURES, type MeasureName, type StudyMeasures } from "../../measures/catalogue.js";
import { showNumber } from "../cells.js";
import type { Lines, Trace } from "../charts/chart.js";
import { ifAny, number, type Fields } from "../fields.js";
import type { EffortPoint } from "../../measures/effort.js";
import type { Figure } from "../report.js";

export const BASELINE = "size";

/** The baseline for an order per line. */
export const SMALLEST_FIRST = "manual-up";

export const CHANCE: Trace = {
  name: "chance",
  baseline: true,
  points: [
    [0, 0],
    [1, 1],
  ],
};

export const AT_20 =
  "At 20%: once a fifth of the lines are read, the share of defects found and of modules opened.";

/** Columns for the measures that some item has. */
export function measureFields<Item extends Partial<StudyMeasures>>(
  names: readonly MeasureName[],
  items: readonly Item[],
): Fields<Item> {
  return names.map((name) => {
    const title = MEASURES[name].title
      .replace(" of lines", "")
      .replace("Modules opened", "Opened")
      .replace(" by score", "");
    const style = /falseAlarms/i.test(name) ? "plain" : "measure";
    return ifAny(
      items,
      number<Item>(name, title, style, (item) => item[name]),
    );
  });
}

export const showP = (p: number): string =>
  `p ${showNumber(p, "p-value").replace(/^<?/, (less) => (less ? "< " : "= "))}`;

export function effortFigure(
  curves: readonly { readonly method: string; readonly effortCurve: readonly EffortPoint[] }[],
  caption: string,
): Figure | false {
  const traces = curves
    .filter(({ effortCurve }) => effortCurve.length > 0)
    .map(({ method, effortCurve }) => ({
      name: method,
      baseline: method === BASELINE,
      points: effortCurve.map(({ lines, defects }) => [lines, defects] as const),
    }));
  const axis = { share: true, domain: [0, 1] } as const;
  const chart: Lines = {
    kind: "lines",
    shape: "curve",
    x: { label: "Lines read", ...axis },
    y: { label: "Defective modules found", ...axis },
    traces: [...traces, CHANCE],
    reference: { label: "20%", value: 0.2 },
  };
  return (
    traces.length > 0 && {
      type: "figure",
      name: "effort",
      title: "Defects found, by lines read",
      caption,
      chart,
    }
  );
}
