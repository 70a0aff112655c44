import { takeRows, type Matrix } from "./matrix.js";

function areEqual({ columns, data }: Matrix, a: number, b: number): boolean {
  for (let j = 0; j < columns; j++) if (data[a * columns + j] !== data[b * columns + j]) return false;
  return true;
}

/** For each row, the first row with the same values. */
export function firstEqualRows(x: Matrix): Int32Array {
  const { rows, columns, data } = x;
  const words = new Int32Array(data.buffer, data.byteOffset, data.length * 2);
  // An open hash table of row numbers, at most half full: a string key for each row costs ten times as much.
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * rows + 1))).fill(-1);
  const first = new Int32Array(rows);
  for (let i = 0; i < rows; i++) {
    let hash = 0;
    for (let at = 2 * i * columns; at < 2 * (i + 1) * columns; at += 2) {
      hash = Math.imul(hash ^ words[at + 1]! ^ Math.imul(words[at]!, 0x85ebca6b), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    let slot = Math.imul(hash, 0x9e3779b1) >>> Math.clz32(slots.length - 1);
    while (slots[slot] !== -1 && !areEqual(x, slots[slot]!, i)) slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] === -1) slots[slot] = i;
    first[i] = slots[slot]!;
  }
  return first;
}

/** The distinct rows, in the order in which they first appear, and each row's place among them. */
export function mergeEqualRows(x: Matrix): { readonly distinct: Matrix; readonly places: Int32Array } {
  const places = firstEqualRows(x);
  const kept = new Int32Array(x.rows);
  let count = 0;
  for (let i = 0; i < x.rows; i++) {
    if (places[i] === i) kept[count] = i;
    places[i] = places[i] === i ? count++ : places[places[i]!]!;
  }
  return { distinct: count < x.rows ? takeRows(x, kept.subarray(0, count)) : x, places };
}
