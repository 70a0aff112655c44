// Columns are taken in pairs, so that a vector spans two. For each pair and then each bin, a histogram holds a
// vector of clean weights and a vector of defective weights.
import { F64 } from "../memory";
import { listRows, setAt } from "./row-sets";
import * as table from "./table";
import { BIN } from "./table";

export function histogramAt(place: u32): usize {
  return table.histograms + place * table.pairs * table.bins * BIN;
}

export function addTo(at: usize, amount: f64): void {
  store<f64>(at, load<f64>(at) + amount);
}

function addToPair(histogram: usize, slots: u32, weight: f64): void {
  addTo(histogram + (slots & 0xffff), weight);
  addTo(histogram + (slots >> 16), weight);
}

/** Adds `scale` times the weights of the listed rows. */
export function addToHistogram(listed: usize, count: u32, scale: f64, histogram: usize): void {
  const slots = table.slots,
    pairs = table.pairs,
    bins = table.bins,
    weights = table.weights;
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

/** Builds a node's histogram from its set of rows. */
export function weighSet(place: u32): void {
  memory.fill(histogramAt(place), 0, histogramAt(1) - histogramAt(0));
  addToHistogram(table.listed, listRows(setAt(place), table.listed), 1, histogramAt(place));
}

/** Counts only the smaller child's rows. The larger's histogram is the parent's without them, and never below 0. */
export function weighChildren(parent: u32, smaller: u32, larger: u32): void {
  weighSet(smaller);
  const a = histogramAt(parent),
    b = histogramAt(smaller),
    out = histogramAt(larger),
    length = histogramAt(1) - histogramAt(0);
  for (let at: usize = 0; at < length; at += 16) {
    v128.store(out + at, f64x2.pmax(f64x2.sub(v128.load(a + at), v128.load(b + at)), f64x2.splat(0)));
  }
}

/** Takes the root's totals from the first column of its histogram. */
export function sumRoot(): void {
  let sums = f64x2.splat(0);
  for (let at = table.histograms; at < table.histograms + table.bins * BIN; at += BIN)
    sums = f64x2.add(sums, f64x2(load<f64>(at), load<f64>(at, 16)));
  v128.store(table.totals, sums);
}
