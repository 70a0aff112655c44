import { range, take } from "./vector.js";

/** Wide digits save a pass, but their counters cost more than that pass in a short list. */
const digitBits = (length: number): number => (length < 2000 ? 8 : 11);
const SHORT_RUN = 24;

/** Integers in the order of the values. Values closer than single precision can tell share a key. */
function coarseKeys(values: ArrayLike<number>): Int32Array {
  const floats = new Float32Array(values.length);
  const origin = Number.isFinite(values[0]) ? values[0]! : 0;
  for (let i = 0; i < floats.length; i++) floats[i] = values[i]! - origin + 0; // + 0 turns -0 into 0.
  const keys = new Int32Array(floats.buffer);
  for (let i = 0; i < keys.length; i++) keys[i] = keys[i]! ^ ((keys[i]! >> 31) | 0x80000000);
  return keys;
}

type Keyed = { readonly keys: Int32Array; readonly order: Int32Array };

/** Each value of a digit gets the number of keys with a lower one. */
function countDigits(keys: Int32Array, shift: number, starts: Int32Array): void {
  const mask = starts.length - 1;
  starts.fill(0);
  for (let i = 0; i < keys.length; i++) starts[(keys[i]! >>> shift) & mask]!++;
  for (let digit = 0, below = 0; digit <= mask; digit++) {
    const count = starts[digit]!;
    starts[digit] = below;
    below += count;
  }
}

function sortByDigit({ keys, order }: Keyed, into: Keyed, shift: number, next: Int32Array): void {
  const mask = next.length - 1;
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i]!;
    const index = order[i]!;
    const place = next[(key >>> shift) & mask]!++;
    into.keys[place] = key;
    into.order[place] = index;
  }
}

/** Sorts `order` from `start` up to `end` by the exact values, keeping ties in place. */
function sortRun(values: ArrayLike<number>, order: Int32Array, start: number, end: number): void {
  for (let i = start + 1; i < end; i++) {
    const index = order[i]!;
    if (values[order[i - 1]!]! <= values[index]!) continue;
    if (end - start > SHORT_RUN) {
      order.subarray(start, end).sort((a, b) => values[a]! - values[b]! || a - b);
      return;
    }
    let place = i;
    for (; place > start && values[order[place - 1]!]! > values[index]!; place--) {
      order[place] = order[place - 1]!;
    }
    order[place] = index;
  }
}

/** The indices that sort `values` upwards; ties keep their order. A radix sort, so linear in time. */
export function ascendingOrder(values: ArrayLike<number>): Int32Array {
  const { length } = values;
  let sorted = { keys: coarseKeys(values), order: range(length) };
  let spare: Keyed = { keys: new Int32Array(length), order: new Int32Array(length) };
  const starts = new Int32Array(1 << digitBits(length));
  for (let shift = 0; shift < 32; shift += digitBits(length)) {
    const unsorted = sorted;
    countDigits(unsorted.keys, shift, starts);
    sortByDigit(unsorted, spare, shift, starts);
    sorted = spare;
    spare = unsorted;
  }
  for (let start = 0, end = 1; start < length; start = end++) {
    while (end < length && sorted.keys[end] === sorted.keys[start]) end++;
    if (end - start > 1) sortRun(values, sorted.order, start, end);
  }
  return sorted.order;
}

/** The indices that sort `values` downwards; ties keep their order. */
export function descendingOrder(values: ArrayLike<number>): Int32Array {
  const negated = new Float64Array(values.length);
  for (let i = 0; i < negated.length; i++) negated[i] = -values[i]!;
  return ascendingOrder(negated);
}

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

/** Replaces `values` with their midranks by counting, unless too many of them differ. */
function rankByTally(values: Float64Array): boolean {
  const most = Math.min(values.length + 1, mostTallied(values.length));
  const table = new Float64Array(2 ** Math.ceil(Math.log2(2 * most))).fill(NaN);
  const amounts = new Float64Array(table.length);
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
    amounts[slot] = below + (count + 1) / 2;
    below += count;
  }
  for (let i = 0; i < values.length; i++) values[i] = amounts[slots[i]!]!;
  return true;
}

function rankBySort(values: Float64Array): void {
  const order = ascendingOrder(values);
  for (let start = 0, end = 1; start < order.length; start = end++) {
    const value = values[order[start]!];
    while (end < order.length && values[order[end]!] === value) end++;
    for (let i = start; i < end; i++) values[order[i]!] = (start + end + 1) / 2;
  }
}

/**
 * Ranks from 1, where tied values share the mean of their places.
 *
 * @example
 * midranks([5, 1, 5]); // [2.5, 1, 2.5]
 */
export function midranks(values: ArrayLike<number>): Float64Array {
  const ranks = new Float64Array(values);
  if (!rankByTally(ranks)) rankBySort(ranks);
  return ranks;
}

/**
 * (midrank − 0.5) / n: each value's place among the others, from 0 to 1.
 *
 * @example
 * rankShares([10, 99]); // [0.25, 0.75]
 */
export function rankShares(values: ArrayLike<number>): Float64Array {
  const ranks = midranks(values);
  for (let i = 0; i < ranks.length; i++) ranks[i] = (ranks[i]! - 0.5) / ranks.length;
  return ranks;
}

/** (rank share − 0.5) · √12, which has mean 0 and, without ties, a variance near 1. */
export function standardRanks(values: ArrayLike<number>): Float64Array {
  const shares = rankShares(values);
  for (let i = 0; i < shares.length; i++) shares[i] = (shares[i]! - 0.5) * Math.sqrt(12);
  return shares;
}
