import { ascendingOrder } from "./sort-order.js";
import { take } from "./vector.js";

/** What a midrank among `length` values becomes. */
type Rescale = (midrank: number, length: number) => number;

const bits = new Float64Array(1);
const words = new Int32Array(bits.buffer);

/** Where `value` is, or belongs, in an open-addressed table whose free slots hold NaN. */
function slotOf(table: Float64Array, value: number): number {
  bits[0] = value + 0; // + 0 turns -0 into 0.
  const mixed = Math.imul(words[0]!, 0x85ebca6b) ^ words[1]!;
  let slot = Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) >>> (Math.clz32(table.length) + 1);
  while (table[slot] !== value && !Number.isNaN(table[slot])) slot = (slot + 1) & (table.length - 1);
  return slot;
}

/** Metrics repeat a lot. Up to this many distinct values, counting them beats sorting the rows. */
const mostTallied = (rows: number): number => Math.max(1 << 13, rows >> 3);

/** Kept between calls, since a fresh one for each column costs more than the counting. */
let tallies = new Float64Array();

/** Replaces `values` with their midranks by counting, unless too many of them differ. */
function rankByTally(values: Float64Array, rescale: Rescale): boolean {
  const most = Math.min(values.length + 1, mostTallied(values.length));
  const size = 2 ** Math.ceil(Math.log2(2 * most));
  if (tallies.length < 2 * size) tallies = new Float64Array(2 * size);
  const [table, amounts] = [tallies.subarray(0, size).fill(NaN), tallies.subarray(size, 2 * size).fill(0)];
  const slots = new Int32Array(values.length);
  const used: number[] = [];
  for (let i = 0; i < values.length; i++) {
    const slot = (slots[i] = slotOf(table, values[i]!));
    if (amounts[slot]!++ > 0) continue;
    table[slot] = values[i]!;
    if (used.push(slot) > most) return false;
  }
  let below = 0;
  for (const value of take(table, used).sort()) {
    const slot = slotOf(table, value);
    const count = amounts[slot]!;
    amounts[slot] = rescale(below + (count + 1) / 2, values.length);
    below += count;
  }
  for (let i = 0; i < values.length; i++) values[i] = amounts[slots[i]!]!;
  return true;
}

/** The largest value, or Infinity unless all are whole numbers from 0 on. */
function largestCount(values: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) {
    const whole = values[i]! | 0;
    if (whole !== values[i] || whole < 0) return Infinity;
    if (whole > largest) largest = whole;
  }
  return largest;
}

/** Most metrics are small counts, which index their own tallies. */
function rankByCount(values: Float64Array, rescale: Rescale): boolean {
  const largest = largestCount(values);
  if (largest > 4 * values.length) return false;
  const amounts = new Float64Array(largest + 1);
  for (let i = 0; i < values.length; i++) amounts[values[i]! | 0]!++;
  for (let value = 0, below = 0; value <= largest; value++) {
    const count = amounts[value]!;
    amounts[value] = rescale(below + (count + 1) / 2, values.length);
    below += count;
  }
  for (let i = 0; i < values.length; i++) values[i] = amounts[values[i]! | 0]!;
  return true;
}

function rankBySort(values: Float64Array, rescale: Rescale): void {
  const order = ascendingOrder(values);
  for (let start = 0, end = 1; start < order.length; start = end++) {
    const value = values[order[start]!];
    while (end < order.length && values[order[end]!] === value) end++;
    for (let i = start; i < end; i++) values[order[i]!] = rescale((start + end + 1) / 2, values.length);
  }
}

function rankInPlace(values: Float64Array, rescale: Rescale): Float64Array {
  if (!rankByCount(values, rescale) && !rankByTally(values, rescale)) rankBySort(values, rescale);
  return values;
}

const asIs: Rescale = (midrank) => midrank;
const toShare: Rescale = (midrank, length) => (midrank - 0.5) / length;
const toStandard: Rescale = (midrank, length) => (toShare(midrank, length) - 0.5) * Math.sqrt(12);

/** `standardRanks` in place. */
export const replaceWithStandardRanks = (values: Float64Array): Float64Array =>
  rankInPlace(values, toStandard);

/**
 * Ranks from 1, where tied values share the mean of their places.
 *
 * @example
 * midranks([5, 1, 5]); // [2.5, 1, 2.5]
 */
export const midranks = (values: ArrayLike<number>): Float64Array =>
  rankInPlace(new Float64Array(values), asIs);

/**
 * (midrank − 0.5) / n: each value's place among the others, from 0 to 1.
 *
 * @example
 * rankShares([10, 99]); // [0.25, 0.75]
 */
export const rankShares = (values: ArrayLike<number>): Float64Array =>
  rankInPlace(new Float64Array(values), toShare);

/** (rank share − 0.5) · √12, which has mean 0 and, without ties, a variance near 1. */
export const standardRanks = (values: ArrayLike<number>): Float64Array =>
  replaceWithStandardRanks(new Float64Array(values));
