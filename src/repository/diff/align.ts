import { longestRising } from "../../math/rising.js";
import { pairUniqueValues, type Range } from "./unique-values.js";

/** The exact method costs the product of the two lengths. */
const MOST_CELLS = 1 << 18;
/** Bounds the work on input where each round finds few anchors. */
const MOST_ROUNDS = 8;

const table = new Uint16Array(MOST_CELLS);

/** A longest common subsequence, with the earliest matches. */
function alignExactly(
  a: Int32Array,
  b: Int32Array,
  mates: Int32Array,
  [aStart, aEnd]: Range,
  [bStart, bEnd]: Range,
): void {
  const [rows, columns] = [aEnd - aStart, bEnd - bStart];
  const width = columns + 1;
  table.fill(0, rows * width, (rows + 1) * width);
  for (let i = rows - 1; i >= 0; i--) {
    table[i * width + columns] = 0;
    for (let j = columns - 1, cell = i * width + j; j >= 0; j--, cell--) {
      const same = a[aStart + i] === b[bStart + j];
      table[cell] = same ? table[cell + width + 1]! + 1 : Math.max(table[cell + width]!, table[cell + 1]!);
    }
  }
  for (let i = 0, j = 0; i < rows && j < columns;) {
    if (a[aStart + i] === b[bStart + j]) mates[aStart + i++] = bStart + j++;
    else if (table[(i + 1) * width + j]! >= table[i * width + j + 1]!) i++;
    else j++;
  }
}

/** The values that stand once in each range, as far as they keep their order: Bram Cohen's patience diff. */
function findAnchors(a: Int32Array, b: Int32Array, aRange: Range, bRange: Range): [number, number][] {
  const { inA, inB } = pairUniqueValues({ values: a, ranges: [aRange] }, { values: b, ranges: [bRange] });
  return longestRising(inB).map((kept) => [inA[kept]!, inB[kept]!]);
}

/**
 * For each value of `a`, the index of the equal value of `b` that it is matched with, or -1. Matches keep their order.
 *
 * @example
 * align(Int32Array.of(7, 8, 9), Int32Array.of(7, 9)); // [0, -1, 1]
 */
export function align(a: Int32Array, b: Int32Array): Int32Array {
  const mates = new Int32Array(a.length).fill(-1);
  const alignRanges = ([aStart, aEnd]: Range, [bStart, bEnd]: Range, round: number): void => {
    while (aStart < aEnd && bStart < bEnd && a[aStart] === b[bStart]) mates[aStart++] = bStart++;
    while (aStart < aEnd && bStart < bEnd && a[aEnd - 1] === b[bEnd - 1]) mates[--aEnd] = --bEnd;
    if (aStart === aEnd || bStart === bEnd) return;
    const cells = (aEnd - aStart + 1) * (bEnd - bStart + 1);
    const isSmall = cells <= MOST_CELLS / 64;
    const anchors = isSmall || round > MOST_ROUNDS ? [] : findAnchors(a, b, [aStart, aEnd], [bStart, bEnd]);
    for (const [i, j] of anchors) {
      alignRanges([aStart, i], [bStart, j], round + 1);
      mates[i] = j;
      [aStart, bStart] = [i + 1, j + 1];
    }
    if (anchors.length > 0) alignRanges([aStart, aEnd], [bStart, bEnd], round + 1);
    else if (cells <= MOST_CELLS) alignExactly(a, b, mates, [aStart, aEnd], [bStart, bEnd]);
  };
  alignRanges([0, a.length], [0, b.length], 1);
  return mates;
}
