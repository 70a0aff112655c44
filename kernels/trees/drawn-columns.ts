// A node's best split among a few drawn columns, as a forest needs it. Nothing carries over from a parent, which drew
// other columns. So a node lists its rows, as 2 · row + label, and pays only for those.
import { F64 } from "../memory";
import { addTo } from "./histograms";
import {
  allClean,
  allDefective,
  cut,
  gainOf,
  gainsAbove,
  guard,
  offerEnd,
  searchBin,
  setBar,
} from "./splits";
import { setNeighbours, splitColumn, toBeat } from "./splits";
import {
  FILLED_BIN,
  MOST_BINS,
  bins,
  codesOf,
  drawn,
  drawnCount,
  edgeOf,
  entries,
  filledBins,
} from "./table";
import { histograms, labels, listed, openBins, rows, sets, spans, spare, totals, weights } from "./table";

/** A drawn column's histogram has each bin's clean and defective weight. */
const HISTOGRAM: u32 = MOST_BINS * 2 * F64;

function setSpan(place: u32, start: usize, end: usize): void {
  store<u32>(spans + 8 * place, start);
  store<u32>(spans + 8 * place, end, 4);
}

export function listRoot(): void {
  let end = listed,
    clean: f64 = 0,
    defective: f64 = 0;
  for (let row: u32 = 0; row < rows; row++) {
    const weight = load<f64>(weights + row * F64),
      label = u32(load<u8>(labels + row));
    store<u32>(end, 2 * row + label);
    end += 4 * u32(weight > 0);
    clean += weight * f64(i32(label ^ 1));
    defective += weight * f64(i32(label));
  }
  v128.store(totals, f64x2(clean, defective));
  setSpan(0, listed, end);
}

function drawnCodes(index: u32): usize {
  return codesOf(load<u32>(drawn + 4 * min(index, drawnCount - 1)));
}

/** Fills four histograms at once, as many rows share a bin and each sum waits for the last. Spare ones are never read. */
function weighFour(first: u32, start: usize, end: usize): void {
  const a = drawnCodes(first),
    b = drawnCodes(first + 1),
    c = drawnCodes(first + 2),
    d = drawnCodes(first + 3);
  const middle = histograms + first * HISTOGRAM + HISTOGRAM / 2,
    rowWeights = weights;
  let at = start;
  do {
    const row = load<u32>(at) >> 1,
      ofClass = middle + (load<u32>(at) & 1) * F64;
    const weight = load<f64>(rowWeights + row * F64);
    const binA = ofClass + 16 * i32(load<i8>(a + row)),
      binB = ofClass + 16 * i32(load<i8>(b + row)),
      binC = ofClass + 16 * i32(load<i8>(c + row)),
      binD = ofClass + 16 * i32(load<i8>(d + row));
    addTo(binA, weight);
    addTo(binB + HISTOGRAM, weight);
    addTo(binC + 2 * HISTOGRAM, weight);
    addTo(binD + 3 * HISTOGRAM, weight);
  } while ((at += 4) < end);
}

// A filled bin is the clean and defective weight up to its end, and then the address of its edges. Each column's list
// starts with one of no weight, so that the weight before a bin is always in the one before.

/** Lists a drawn column's filled bins from `out` on, empties its histogram, and gives the list's end. */
function listFilled(index: u32, out: usize): usize {
  const start = histograms + index * HISTOGRAM,
    end = start + bins * 16;
  const toEdge = edgeOf(load<u32>(drawn + 4 * index), 0) - start,
    zero = f64x2.splat(0);
  let sums = zero,
    at = start;
  v128.store(out, zero);
  store<u32>(out, 0, 16);
  out += FILLED_BIN;
  do {
    const own = v128.load(at);
    v128.store(at, zero);
    sums = f64x2.add(sums, own);
    v128.store(out, sums);
    store<u32>(out, at + toEdge, 16);
    out += FILLED_BIN * u32(v128.any_true(own));
  } while ((at += 16) < end);
  return out;
}

/** The best gain at the end of any filled bin. */
function bestBetweenBins(end: usize): f64 {
  const cleans = f64x2.splat(allClean),
    defectives = f64x2.splat(allDefective),
    guards = f64x2.splat(guard);
  let best = f64x2.splat(0),
    at = filledBins;
  do {
    const first = v128.load(at),
      second = v128.load(min(at + FILLED_BIN, end - FILLED_BIN));
    const clean = v128.shuffle<f64>(first, second, 0, 2),
      defective = v128.shuffle<f64>(first, second, 1, 3);
    best = f64x2.pmax(best, inline.always(gainOf(clean, defective, cleans, defectives, guards)));
  } while ((at += 2 * FILLED_BIN) < end);
  return max(f64x2.extract_lane(best, 0), f64x2.extract_lane(best, 1));
}

/** Whether a corner of a filled bin beats the best split so far. splits.ts says why that settles it. */
function isOpen(bin: usize): bool {
  const before = v128.load(bin - FILLED_BIN),
    after = v128.load(bin);
  const clean = v128.shuffle<f64>(after, before, 0, 2),
    defective = v128.shuffle<f64>(before, after, 1, 3);
  const cleans = f64x2.splat(allClean),
    defectives = f64x2.splat(allDefective);
  return (
    inline.always(
      gainsAbove(f64x2.splat(toBeat), clean, defective, cleans, defectives, f64x2.splat(guard)),
    ) !== 0
  );
}

/** Lists the open bins in the order of their edges, which breaks ties as a search of all columns does. Gives the end. */
function listOpen(end: usize): usize {
  let openEnd = openBins;
  for (let bin = filledBins + FILLED_BIN; bin < end; bin += FILLED_BIN) {
    const edge = load<u32>(bin, 16);
    if (!inline.always(isOpen(bin)) || edge === 0) continue;
    let at = openEnd;
    for (; at > openBins && load<u32>(load<u32>(at - 4), 16) > edge; at -= 4)
      store<u32>(at, load<u32>(at - 4));
    store<u32>(at, bin);
    openEnd += 4;
  }
  return openEnd;
}

function markRows(start: usize, end: usize): void {
  for (let at = start; at < end; at += 4) {
    const row = load<u32>(at) >> 1,
      byte = sets + (row >> 3);
    store<u8>(byte, u32(load<u8>(byte)) | (1 << (row & 7)));
  }
}

function clearRows(start: usize, end: usize): void {
  for (let at = start; at < end; at += 4) store<u8>(sets + (load<u32>(at) >> 4), 0);
}

export function findAmongDrawn(place: u32): bool {
  const start = usize(load<u32>(spans + 8 * place)),
    end = usize(load<u32>(spans + 8 * place, 4));
  for (let first: u32 = 0; first < drawnCount; first += 4) weighFour(first, start, end);
  let filledEnd = filledBins;
  for (let index: u32 = 0; index < drawnCount; index++) filledEnd = listFilled(index, filledEnd);
  const least = setBar(bestBetweenBins(filledEnd));
  const openEnd = listOpen(filledEnd);
  let marked = false;
  for (let at = openBins; at < openEnd; at += 4) {
    const bin = load<u32>(at),
      edge = load<u32>(bin, 16);
    if (!isOpen(bin)) continue;
    const before = v128.load(bin - FILLED_BIN),
      after = v128.load(bin);
    offerEnd(edge, after);
    // A bin of one value cannot be parted, and one of one class is best parted at an end.
    if (load<u32>(edge) === load<u32>(edge, 4) || v128.any_true(f64x2.eq(before, after))) continue;
    if (!marked) markRows(start, end);
    marked = true;
    searchBin(sets, edge, before);
  }
  if (marked) clearRows(start, end);
  return toBeat > least;
}

/** Parts a node's list at the split that was found, keeping each side in order. Says whether both sides have rows. */
export function partList(place: u32, left: u32): bool {
  const start = usize(load<u32>(spans + 8 * place)),
    end = usize(load<u32>(spans + 8 * place, 4));
  const ofColumn = entries + 4 * splitColumn() * rows,
    lastLeft = u32(cut);
  let leftEnd = start,
    rightEnd = spare,
    at = start;
  // How far the nearest entries lie before and after the cut. A distance to the other side wraps round to a huge one.
  let before = u32.MAX_VALUE,
    after = u32.MAX_VALUE;
  do {
    const item = load<u32>(at),
      entry = load<u32>(ofColumn + 4 * (item >> 1));
    const step = 4 * u32(entry > lastLeft);
    store<u32>(leftEnd, item);
    store<u32>(rightEnd, item);
    leftEnd += 4 - step;
    rightEnd += step;
    before = min(before, lastLeft - entry);
    after = min(after, entry - lastLeft - 4);
  } while ((at += 4) < end);
  memory.copy(leftEnd, spare, rightEnd - spare);
  setSpan(left, start, leftEnd);
  setSpan(left + 1, leftEnd, end);
  setNeighbours(lastLeft - before, lastLeft + 4 + after);
  return leftEnd > start && leftEnd < end;
}
