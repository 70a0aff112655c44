import { createHash } from "node:crypto";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

/** Each call gives a uniform number in [0, 1), to 32 bits. */
export type Random = () => number;

export const DEFAULT_SEED = 42;

/** The stream that belongs to a path such as (seed, repeat, fold, step). Other paths are independent. */
export function seededRandom(...path: readonly (number | string)[]): Random {
  const digest = createHash("sha256").update(JSON.stringify(path)).digest();
  const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((at) => digest.readInt32LE(at)));
  return () => (generator.next() >>> 0) / 2 ** 32;
}

/** A uniform integer from 0 to `bound` − 1. */
export function randomIndex(bound: number, random: Random): number {
  return Math.floor(random() * bound);
}

/** `size` such integers, each drawn afresh. */
export function randomIndices(bound: number, size: number, random: Random): Int32Array {
  const indices = new Int32Array(size);
  for (let i = 0; i < size; i++) indices[i] = randomIndex(bound, random);
  return indices;
}

/** Fills `into` with distinct indices of `room`, which it overwrites (a partial Fisher-Yates shuffle). */
export function drawIndices(room: Int32Array, into: Int32Array, random: Random): void {
  for (let i = 0; i < room.length; i++) room[i] = i;
  for (let i = 0; i < into.length; i++) {
    const other = i + randomIndex(room.length - i, random);
    into[i] = room[other]!;
    room[other] = room[i]!;
  }
}

/** `size` distinct indices below `length`, in random order. */
export function sampleIndices(length: number, size: number, random: Random): Int32Array {
  const indices = new Int32Array(Math.min(size, length));
  drawIndices(new Int32Array(length), indices, random);
  return indices;
}

export function permutation(length: number, random: Random): Int32Array {
  return sampleIndices(length, length, random);
}
