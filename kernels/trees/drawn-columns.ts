// A node's best split among a few drawn columns, as a forest needs it. Nothing carries over from a parent, which drew
// other columns. So a node lists its rows, and pays only for those and for the bins that they fill.
import { F64 } from "../memory";
import { addTo } from "./histograms";
import { endOf, partList, startOf } from "./row-lists";
import { addRow } from "./row-sets";
import {
  allClean,
  allDefective,
  gainOf,
  gainsAbove,
  guard,
  offer,
  offerEnd,
  searchBin,
  setBar,
  toBeat,
} from "./splits";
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
  histograms,
} from "./table";
import { openBins, rows, sets, spare, touched, weights, words } from "./table";

/** A drawn column's histogram has each bin's clean and defective weight. */
const HISTOGRAM: u32 = MOST_BINS * 2 * F64;
/** Up to this many rows, a node finds those of a bin sooner among its own than among the bin's. */
const FEW_ROWS: u32 = 256;

function drawnCodes(index: u32): usize {
  return codesOf(load<u32>(drawn + 4 * min(index, drawnCount - 1)));
}

/** Writes each listed row's bins in four drawn columns, a byte each, to `spare`. Here the cache misses can overlap. */
function gatherBins(first: u32, start: usize, end: usize): void {
  const a = drawnCodes(first),
    b = drawnCodes(first + 1),
    c = drawnCodes(first + 2),
    d = drawnCodes(first + 3);
  let at = start,
    out = spare;
  do {
    const row = load<u32>(at) >> 1;
    const four =
      u32(load<u8>(a + row)) |
      (u32(load<u8>(b + row)) << 8) |
      (u32(load<u8>(c + row)) << 16) |
      (u32(load<u8>(d + row)) << 24);
    store<u32>(out, four ^ 0x80808080);
    out += 4;
  } while ((at += 4) < end);
}

function addToBin(ofClass: usize, flags: usize, bin: u32, weight: f64): void {
  addTo(ofClass + 16 * bin, weight);
  store<u8>(flags + bin, 0xff);
}

/** Fills four histograms at once, as many rows share a bin and each sum waits for the last. Spare ones are never read. */
function weighFour(first: u32, start: usize, end: usize): void {
  gatherBins(first, start, end);
  const histogram = histograms + first * HISTOGRAM,
    flags = touched + first * MOST_BINS,
    rowWeights = weights;
  let at = start,
    gathered = spare,
    nextItem = load<u32>(start),
    nextFour = load<u32>(spare);
  do {
    const item = nextItem,
      four = nextFour;
    // The next row is read before this one is written, for the reason that histograms.ts gives.
    nextItem = load<u32>(at, 4);
    nextFour = load<u32>((gathered += 4));
    const ofClass = histogram + (item & 1) * F64,
      weight = load<f64>(rowWeights + (item >> 1) * F64);
    inline.always(addToBin(ofClass, flags, four & 0xff, weight));
    inline.always(addToBin(ofClass, flags, MOST_BINS + ((four >> 8) & 0xff), weight));
    inline.always(addToBin(ofClass, flags, 2 * MOST_BINS + ((four >> 16) & 0xff), weight));
    inline.always(addToBin(ofClass, flags, 3 * MOST_BINS + (four >> 24), weight));
  } while ((at += 4) < end);
}

/** A bit for each of 16 bins, set if a row touched it. Clears the flags. */
function takeTouched(flags: usize): u64 {
  const bits = i8x16.bitmask(v128.load(flags));
  v128.store(flags, i8x16.splat(0));
  return u64(bits);
}

// A filled bin is the clean and defective weight up to its end, the address of its edges, and its column. Each
// column's list starts with one of no weight and no edges, so that the weight before a bin is always in the one before.

function binOf(filled: usize): u32 {
  return u32(load<usize>(filled, 16) - edgeOf(load<u32>(filled, 20), 0)) / 16;
}

/** Lists a drawn column's filled bins from `out` on, empties its histogram, and gives the list's end. */
function listFilled(index: u32, out: usize): usize {
  const column = load<u32>(drawn + 4 * index),
    histogram = histograms + index * HISTOGRAM,
    firstEdge = edgeOf(column, 0);
  let sums = f64x2.splat(0);
  v128.store(out, sums);
  store<u32>(out, 0, 16);
  for (let first: u32 = 0; first < bins; first += 64) {
    const flags = touched + index * MOST_BINS + first;
    let bits =
      takeTouched(flags) |
      (takeTouched(flags + 16) << 16) |
      (takeTouched(flags + 32) << 32) |
      (takeTouched(flags + 48) << 48);
    for (; bits !== 0; bits &= bits - 1) {
      const offset = 16 * (first + u32(ctz(bits)));
      sums = f64x2.add(sums, v128.load(histogram + offset));
      v128.store(histogram + offset, f64x2.splat(0));
      out += FILLED_BIN;
      v128.store(out, sums);
      store<u32>(out, firstEdge + offset, 16);
      store<u32>(out, column, 20);
    }
  }
  return out + FILLED_BIN;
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

/** Does what `searchBin` does, for a node of few rows: it sorts its own rows in the bin by value. */
function searchListed(start: usize, end: usize, bin: usize): void {
  const column = load<u32>(bin, 20),
    codes = codesOf(column),
    ofColumn = entries + 4 * column * rows;
  const code = i8(binOf(bin) - 128);
  let sortedEnd = spare;
  for (let from = start; from < end; from += 4) {
    const item = load<u32>(from);
    if (load<i8>(codes + (item >> 1)) !== code) continue;
    const key = (u64(load<u32>(ofColumn + 4 * (item >> 1))) << 32) | item;
    let at = sortedEnd;
    for (; at > spare && load<u64>(at - 8) > key; at -= 8) store<u64>(at, load<u64>(at - 8));
    store<u64>(at, key);
    sortedEnd += 8;
  }
  let clean = load<f64>(bin - FILLED_BIN),
    defective = load<f64>(bin - FILLED_BIN, 8);
  for (let at = spare; at + 8 < sortedEnd; at += 8) {
    const item = load<u32>(at),
      entry = load<u32>(at, 4),
      weight = load<f64>(weights + (item >> 1) * F64);
    if (item & 1) defective += weight;
    else clean += weight;
    if (entry !== load<u32>(at, 12)) offer(clean, defective, entry, entry);
  }
}

/** Finds a node's best split and parts its rows between the place `left` and the next, if any split gains. */
export function splitAmongDrawn(place: u32, left: u32): bool {
  const start = startOf(place),
    end = endOf(place);
  for (let first: u32 = 0; first < drawnCount; first += 4) weighFour(first, start, end);
  let filledEnd = filledBins;
  for (let index: u32 = 0; index < drawnCount; index++) filledEnd = listFilled(index, filledEnd);
  setBar(bestBetweenBins(filledEnd));
  const openEnd = listOpen(filledEnd);
  let marked = false,
    winner: usize = 0;
  for (let at = openBins; at < openEnd; at += 4) {
    const bin = load<u32>(at),
      edge = load<u32>(bin, 16);
    if (!isOpen(bin)) continue;
    const before = v128.load(bin - FILLED_BIN),
      after = v128.load(bin),
      bar = toBeat;
    offerEnd(edge, after);
    // A bin of one value cannot be parted, and one of one class is best parted at an end.
    const mixed = load<u32>(edge) < load<u32>(edge, 4) && !v128.any_true(f64x2.eq(before, after));
    if (mixed && end - start <= 4 * FEW_ROWS) searchListed(start, end, bin);
    else if (mixed) {
      for (let item = start; !marked && item < end; item += 4) addRow(sets, load<u32>(item) >> 1);
      marked = true;
      searchBin(sets, edge, before);
    }
    if (toBeat > bar) winner = bin;
  }
  if (marked) memory.fill(sets, 0, 8 * words);
  if (winner === 0) return false;
  const next = winner + FILLED_BIN;
  return partList(place, left, binOf(next < filledEnd && load<u32>(next, 16) !== 0 ? next : winner));
}
