// Numbers as people write them. Each reading also reports what the spelling shows of the decimal mark.

/** The spelling shows that the decimal mark is a point (1.5 or 1,234,567), or a comma. */
export const POINT = 1;
export const COMMA = 2;
/** Added to POINT or COMMA where that mark could as well group thousands, as in 1.234. */
export const DOUBTFUL = 4;

/** Written to, not returned, so that reading a cell allocates nothing. */
export type Spelling = { mark: number };

/** 10²² is the last power of ten that a double holds exactly. */
const LONGEST = 23;
const POWERS_OF_TEN = Float64Array.from({ length: LONGEST }, (_, power) => Number(`1e${power}`));

/**
 * Reads digits with at most one mark, in place, and gives NaN for anything else.
 * Both sides of the division are exact, so the result is rounded as `Number` rounds it.
 */
export function readShortNumber(text: string, start: number, end: number, spelling: Spelling): number {
  const first = text.charCodeAt(start) === 45 ? start + 1 : start;
  if (first >= end || end - first > LONGEST) return NaN;
  let digits = 0;
  let markAt = -1;
  for (let at = first; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code >= 48 && code <= 57) digits = digits * 10 + (code - 48);
    else if ((code === 46 || code === 44) && markAt < 0 && at + 1 < end) markAt = at;
    else return NaN;
  }
  if (digits > Number.MAX_SAFE_INTEGER) return NaN;
  spelling.mark = 0;
  if (markAt >= 0) {
    const decimals = end - markAt - 1;
    const groups = decimals === 3 && markAt > first && markAt - first <= 3 && text.charCodeAt(first) !== 48;
    spelling.mark = (text.charCodeAt(markAt) === 46 ? POINT : COMMA) | (groups ? DOUBTFUL : 0);
    digits /= POWERS_OF_TEN[decimals]!;
  }
  return first === start ? digits : 0 - digits;
}

const UNGROUPED = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}([.,'’ \u00a0\u202f])\d{3}(?:\1\d{3}){0,8}(?:(?!\1)([.,])\d+)?$/;

/** Reads a trimmed cell in any spelling: with a sign, an exponent, many digits or grouped thousands. */
export function readNumber(text: string, spelling: Spelling = { mark: 0 }): number {
  if (text.charCodeAt(0) > 57) return NaN; // A word needs no closer look.
  const short = readShortNumber(text, text.startsWith("+") ? 1 : 0, text.length, spelling);
  if (!Number.isNaN(short)) return short;
  let plain = text;
  if (UNGROUPED.test(text)) {
    spelling.mark = text.includes(".") ? POINT : text.includes(",") ? COMMA : 0;
  } else {
    const [, group, decimal] = GROUPED.exec(text) ?? [];
    if (group === undefined) return NaN;
    spelling.mark = decimal === "." || group === "," ? POINT : decimal === "," || group === "." ? COMMA : 0;
    plain = text.replaceAll(group, "");
  }
  const value = Number(plain.replace(",", "."));
  return Number.isFinite(value) ? value : NaN;
}

export function isNumber(text: string): boolean {
  return !Number.isNaN(readNumber(text));
}
