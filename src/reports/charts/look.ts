import * as Plot from "@observablehq/plot";
import { sum } from "../../math/vector.js";
import { showNumber } from "../cells.js";
import { printable } from "../../base/printable.js";
import type { Axis, Named } from "./chart.js";
import { COLOURS } from "./tones.js";

export type Look = { readonly colour: string; readonly symbol: Plot.SymbolName; readonly dashes: string };

const SYMBOLS = ["circle", "square", "triangle", "diamond", "cross", "star", "wye"] as const;
const DASHES = ["none", "9 3", "none", "9 3 2 3", "none", "2 2", "12 3"];
const BASELINE_DASHES = ["5 4", "1.5 3.5", "10 3 2 3"];
export const GREY = "#8a8f98";

export const FONT_SIZE = 12;

/** Shapes and dashes repeat what the colours say, for print in black and white. */
export function looksOf(series: readonly Omit<Named, "name">[]): Look[] {
  let methods = 0;
  let baselines = 0;
  return series.map(({ baseline, tone }) => {
    if (baseline)
      return {
        colour: GREY,
        symbol: "diamond2",
        dashes: BASELINE_DASHES[(tone ?? baselines++) % BASELINE_DASHES.length]!,
      };
    const i = tone ?? methods++;
    const symbol = SYMBOLS[(i + Math.floor(i / COLOURS.length)) % SYMBOLS.length]!;
    return { colour: COLOURS[i % COLOURS.length]!, symbol, dashes: DASHES[i % DASHES.length]! };
  });
}

/** XML allows neither control codes nor these two non-characters. */
export const svgText = (text: string): string => printable(text).replace(/[\ufffe\uffff]/g, "\ufffd");

/** Letters' widths in DejaVu Sans, the widest common stand-in for Helvetica. Any other letter takes a whole em. */
const EMS = [
  [/[ijlI .,:]/, 0.32],
  [/[frt()/-]/, 0.4],
  [/[a-ln-vx-z\d_]/, 0.63],
  [/[A-LN-VX-Z]/, 0.76],
  [/[!-~]/, 0.92],
] as const;

/** An estimate, since there is no font to measure. */
export function labelWidth(text: string): number {
  const ems = (letter: string): number => EMS.find(([letters]) => letters.test(letter))?.[1] ?? 1;
  return Math.ceil(FONT_SIZE * sum(Array.from(text, ems)));
}

export const widestLabel = (labels: readonly string[]): number => Math.max(0, ...labels.map(labelWidth));

/** A name that fits in `room` pixels. Sweeps and paths differ at their ends, so the middle gives way. */
export function label(name: string, room: number): string {
  const letters = Array.from(svgText(name));
  let text = letters.join("");
  for (let half = Math.min(letters.length, room) >> 1; half > 1 && labelWidth(text) > room; half--) {
    text = [...letters.slice(0, half), "…", ...letters.slice(-half)].join("");
  }
  return text;
}

export function valueScale({ label, domain, share, ticks }: Axis, length: number): Plot.ScaleOptions {
  return {
    label: svgText(label),
    labelAnchor: "center",
    labelArrow: "none",
    grid: true,
    tickSize: 0,
    tickPadding: 6,
    ticks: ticks ? [...ticks] : Math.max(4, Math.round(length / 100)),
    ...(domain ? { domain } : { nice: true }),
    ...(share && { tickFormat: (value: number) => showNumber(value, "share") }),
  };
}

/** Positions stand for the names, which need not differ once they are shortened. */
export function nameScale(labels: readonly string[]): Plot.ScaleOptions {
  const domain = labels.map((_, i) => i);
  return {
    type: "band",
    domain,
    tickFormat: (i: number) => labels[i]!,
    tickSize: 0,
    tickPadding: 6,
    label: null,
  };
}
