import { Room } from "./room.js";

/** Wide digits save a pass, but their counters cost more than that pass in a short list. */
const digitBits = (length: number): number => (length < 2000 ? 8 : 11);
const SHORT_RUN = 24;

/** Fresh memory costs as much as the sort. A list longer than this still gets it, or its room would stay taken. */
const LONGEST_KEPT = 1 << 18;
const kept = new Room();

/** Integers in the order of the values. Values closer than single precision can tell share a key. */
function coarseKeys(values: ArrayLike<number>, keys: Int32Array): Int32Array {
  const floats = new Float32Array(keys.buffer, keys.byteOffset, keys.length);
  const origin = Number.isFinite(values[0]) ? values[0]! : 0;
  for (let i = 0; i < floats.length; i++) floats[i] = values[i]! - origin + 0; // + 0 turns -0 into 0.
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
  const room = length > LONGEST_KEPT ? new Room(4 * length + (1 << digitBits(length))) : kept;
  room.clear();
  let sorted: Keyed = { keys: coarseKeys(values, room.take(length)), order: room.take(length) };
  let spare: Keyed = { keys: room.take(length), order: room.take(length) };
  const starts = room.take(1 << digitBits(length));
  for (let i = 0; i < length; i++) sorted.order[i] = i;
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
  return sorted.order.slice();
}

/** The indices that sort `values` downwards; ties keep their order. */
export function descendingOrder(values: ArrayLike<number>): Int32Array {
  const negated = new Float64Array(values.length);
  for (let i = 0; i < negated.length; i++) negated[i] = -values[i]!;
  return ascendingOrder(negated);
}
