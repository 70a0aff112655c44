// Columns are taken in pairs, so that a vector spans two. For each pair and then each bin, a histogram holds a
// vector of clean weights and a vector of defective weights.
import { F64 } from "./simd";

export const BIN: u32 = 4 * F64;

function addTo(at: usize, amount: f64): void {
  store<f64>(at, load<f64>(at) + amount);
}

function addToPair(histogram: usize, slots: u32, weight: f64): void {
  addTo(histogram + (slots & 0xffff), weight);
  addTo(histogram + (slots >> 16), weight);
}

/**
 * Adds `scale` times the weights of the listed rows. For each row and column, `slots` holds 16 bits: the cell's
 * offset within its pair's part of the histogram.
 */
export function addToHistogram(
  listed: usize,
  count: u32,
  slots: usize,
  pairs: u32,
  bins: u32,
  weights: usize,
  scale: f64,
  histogram: usize,
): void {
  const stride = pairs * 4;
  let i: u32 = 0;
  // Four rows are read before any is written: a read may wait until every earlier write's address is known.
  for (; i + 4 <= count; i += 4) {
    const at = listed + i * 4;
    const a = load<u32>(at),
      b = load<u32>(at, 4),
      c = load<u32>(at, 8),
      d = load<u32>(at, 12);
    const weightA = scale * load<f64>(weights + a * F64),
      weightB = scale * load<f64>(weights + b * F64),
      weightC = scale * load<f64>(weights + c * F64),
      weightD = scale * load<f64>(weights + d * F64);
    const rowA = a * stride,
      rowB = b * stride,
      rowC = c * stride,
      rowD = d * stride;
    let pair = slots,
      part = histogram;
    do {
      const slotsA = load<u32>(pair + rowA),
        slotsB = load<u32>(pair + rowB),
        slotsC = load<u32>(pair + rowC),
        slotsD = load<u32>(pair + rowD);
      inline.always(addToPair(part, slotsA, weightA));
      inline.always(addToPair(part, slotsB, weightB));
      inline.always(addToPair(part, slotsC, weightC));
      inline.always(addToPair(part, slotsD, weightD));
      part += bins * BIN;
    } while ((pair += 4) < slots + stride);
  }
  for (; i < count; i++) {
    const row = load<u32>(listed + i * 4);
    for (let pair: u32 = 0; pair < pairs; pair++) {
      addToPair(
        histogram + pair * bins * BIN,
        load<u32>(slots + row * stride + pair * 4),
        scale * load<f64>(weights + row * F64),
      );
    }
  }
}

/** out = a − b, where rounding may not take a weight below 0; `length` is even. */
export function subtract(a: usize, b: usize, length: u32, out: usize): void {
  for (let at: u32 = 0; at < length * F64; at += 16) {
    v128.store(out + at, f64x2.pmax(f64x2.sub(v128.load(a + at), v128.load(b + at)), f64x2.splat(0)));
  }
}
