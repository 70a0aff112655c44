// How kernels reach memory. An array is its byte address here, and a typed array to TypeScript.
//
// A structure that is more than a plain array belongs to the kernels alone. Its `place…` kernel reserves room for it
// from an address on, remembers where, and gives the end. It writes no memory, so it also serves to measure.

export type Doubles = usize;
export type Ints = usize;
export type Bytes = usize;

export const F64: u32 = 8;

const CACHE_LINE: f64 = 64;

/** A double, so that a size past 4 GB is reported and does not wrap. */
export let reserved: f64 = 0;

export function reserveFrom(start: f64): void {
  reserved = start;
}

/** The address of `count` zeroed items of `bytes` each. */
export function reserve(count: f64, bytes: u32): usize {
  const start = reserved;
  reserved += Math.ceil((count * f64(bytes)) / CACHE_LINE) * CACHE_LINE;
  return usize(start);
}
