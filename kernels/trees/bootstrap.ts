// oxlint-disable no-loss-of-precision -- These constants are 64-bit integers, not doubles.
import { Doubles, F64 } from "../memory";

const GOLDEN: u64 = 0x9e3779b97f4a7c15;

/** SplitMix64 (Steele et al., 2014): the random bits of a counter that steps by `GOLDEN`. */
function mix(counter: u64): u64 {
  let bits = (counter ^ (counter >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

function draw(bits: u32, rows: u32, weights: usize, out: usize): void {
  const at = u32((u64(bits) * rows) >> 32) * F64;
  store<f64>(out + at, load<f64>(out + at) + load<f64>(weights + at));
}

/** Draws `rows` times from as many rows, and adds each drawn row's weight to its place in `out`. */
export function addBootstrap(seedHigh: u32, seedLow: u32, rows: u32, weights: Doubles, out: Doubles): void {
  let counter = (u64(seedHigh) << 32) | seedLow;
  for (let drawn: u32 = 0; drawn < rows; drawn += 2) {
    const bits = mix((counter += GOLDEN));
    draw(u32(bits), rows, weights, out);
    if (drawn + 1 < rows) draw(u32(bits >> 32), rows, weights, out);
  }
}
