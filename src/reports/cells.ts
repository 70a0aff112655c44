import { groupDigits } from "../base/text.js";
import { printable } from "../base/printable.js";
import type { Cell, Column, NumberStyle } from "./report.js";

export const DASH = "–";

/** Rounding must not leave "-0.000". */
const fixed = (value: number, digits: number): string => value.toFixed(digits).replace(/^-(?=[0.]+$)/, "");

/** Puts a plus before a shown number that is above zero. */
export const signed = (shown: string): string => (/^[\d.,]*[1-9]/.test(shown) ? `+${shown}` : shown);

/** Only nothing is 0%, and only everything is 100%. */
function showShare(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 ? ">99%" : `${fixed(share * 100, 0)}%`;
}

const STYLES: Record<NumberStyle, (value: number) => string> = {
  count: groupDigits,
  measure: (value) => fixed(value, 3),
  difference: (value) => signed(fixed(value, 3)),
  share: showShare,
  "p-value": (value) => (value < 0.0001 ? "<0.0001" : fixed(value, 4)),
  hundredths: (value) => fixed(value, 2),
  plain: (value) => String(Number.isInteger(value) ? value : Number(value.toPrecision(4))),
};

export function showNumber(value: number | null | undefined, style: NumberStyle = "measure"): string {
  return typeof value === "number" && Number.isFinite(value) ? STYLES[style](value) : DASH;
}

export const percent = (share: number | null): string => showNumber(share, "share");

/** A cell as people read it, in the terminal, on a page or in LaTeX. */
export function showCell(cell: Cell, { style }: Column): string {
  if (typeof cell === "string") return printable(cell);
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  return showNumber(cell, style ?? "plain");
}
