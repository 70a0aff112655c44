import { Room } from "../../math/room.js";

/** It leaves out its end. */
export type Range = readonly [start: number, end: number];

/** Some stretches of an array. */
export type Stretches = { readonly values: Int32Array; readonly ranges: readonly Range[] };

const [ABSENT, REPEATED] = [-1, -2];
/** A slot of the hash table holds a value, and its place on either side. */
const [VALUE, IN_A, IN_B, SLOT] = [0, 1, 2, 3];

const room = new Room();

/** The slot that holds a value, or else the free one that would. */
function slotOf(table: Int32Array, bits: number, value: number): number {
  let slot = SLOT * (Math.imul(value, 0x9e37_79b1) >>> (32 - bits));
  while (table[slot + IN_A] !== ABSENT && table[slot + VALUE] !== value) slot = (slot + SLOT) % table.length;
  return slot;
}

/** The values that stand once in `a` and once in `b`: their places in each, in the order of `a`. */
export function pairUniqueValues(a: Stretches, b: Stretches): { inA: number[]; inB: number[] } {
  const count = a.ranges.reduce((total, [start, end]) => total + end - start, 1);
  const bits = 33 - Math.clz32(count);
  room.clear();
  const table = room.take(SLOT << bits).fill(ABSENT);
  const slots = room.take(count);
  let used = 0;
  for (const [start, end] of a.ranges) {
    for (let i = start; i < end; i++) {
      const slot = (slots[used++] = slotOf(table, bits, a.values[i]!));
      table[slot + VALUE] = a.values[i]!;
      table[slot + IN_A] = table[slot + IN_A] === ABSENT ? i : REPEATED;
    }
  }
  for (const [start, end] of b.ranges) {
    for (let i = start; i < end; i++) {
      const slot = slotOf(table, bits, b.values[i]!);
      table[slot + IN_B] = table[slot + IN_B] === ABSENT ? i : REPEATED;
    }
  }
  const inA: number[] = [];
  const inB: number[] = [];
  for (let i = 0; i < used; i++) {
    const slot = slots[i]!;
    if (table[slot + IN_A]! < 0 || table[slot + IN_B]! < 0) continue;
    inA.push(table[slot + IN_A]!);
    inB.push(table[slot + IN_B]!);
  }
  return { inA, inB };
}
