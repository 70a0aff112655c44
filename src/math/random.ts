import { createHash } from "node:crypto";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { InputError } from "../base/errors.js";
import { range } from "./vector.js";

/** Each call gives a uniform number in [0, 1), to 32 bits. */
export type Random = () => number;

export const DEFAULT_SEED = 42;

export function checkSeed(seed: number): void {
  if (!Number.isSafeInteger(seed) || seed < 0)
    throw new InputError(`--seed must be a whole number from 0 up, not ${seed}.`);
}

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

/** `size` distinct indices below `length`, in random order (a partial Fisher-Yates shuffle). */
export function sampleIndices(length: number, size: number, random: Random): Int32Array {
  const indices = range(length);
  const drawn = Math.min(size, length);
  for (let i = 0; i < drawn; i++) {
    const other = i + randomIndex(length - i, random);
    const value = indices[other]!;
    indices[other] = indices[i]!;
    indices[i] = value;
  }
  return indices.slice(0, drawn);
}

export function permutation(length: number, random: Random): Int32Array {
  return sampleIndices(length, length, random);
}
