// The search for a node's best split. histograms.ts describes the histogram.
//
// A split's gain is the fall in weighted Gini impurity, times half the node's weight: gap² / spread, where
// gap = d·C − c·D and spread = L·R. Here c and d are the clean and defective weight on the left, C and D the
// node's, and L and R the weights of the two sides.
//
// `sorted` lists each column's rows by value, as entries of 4 · row + 2 · (its value exceeds the one before) + label.
import { BIN } from "./histograms";
import { holds } from "./row-sets";
import { F64, addProduct } from "./simd";

/** Gains this close are a tie, which goes to the split that was found first. */
const TIE: f64 = 1e-12;

// The search in progress. `guard` keeps the rounding left by subtracted histograms from passing for a split.
let members: usize, weights: usize, found: usize;
let allClean: f64, allDefective: f64, guard: f64, toBeat: f64;

function gapOf(clean: v128, defective: v128, cleans: v128, defectives: v128): v128 {
  return f64x2.sub(f64x2.mul(defective, cleans), f64x2.mul(clean, defectives));
}

function spreadOf(clean: v128, defective: v128, all: v128, guards: v128): v128 {
  const left = f64x2.add(clean, defective);
  return addProduct(guards, left, f64x2.sub(all, left));
}

/** A bit for each column of a pair, set if its gain at these weights is above `bar`. It spares the division. */
function gainsAbove(
  bar: v128,
  clean: v128,
  defective: v128,
  cleans: v128,
  defectives: v128,
  guards: v128,
): i32 {
  const gap = gapOf(clean, defective, cleans, defectives);
  const spread = spreadOf(clean, defective, f64x2.add(cleans, defectives), guards);
  return i64x2.bitmask(f64x2.gt(f64x2.mul(gap, gap), f64x2.mul(bar, spread)));
}

/** The best gain at the end of any bin, for each column of a pair. */
function bestBetweenBins(histogram: usize, bins: u32): v128 {
  const cleans = f64x2.splat(allClean),
    defectives = f64x2.splat(allDefective);
  const all = f64x2.add(cleans, defectives),
    guards = f64x2.splat(guard);
  let clean = f64x2.splat(0),
    defective = clean,
    best = clean;
  let at = histogram;
  do {
    clean = f64x2.add(clean, v128.load(at));
    defective = f64x2.add(defective, v128.load(at, 16));
    const gap = gapOf(clean, defective, cleans, defectives);
    best = f64x2.pmax(best, f64x2.div(f64x2.mul(gap, gap), spreadOf(clean, defective, all, guards)));
  } while ((at += BIN) < histogram + bins * BIN);
  return best;
}

/** Whether the node's next row after `entry` has the same value, so that no threshold can part them. */
function tiesWithNext(entry: usize, end: usize): bool {
  for (let at = entry + 4; at < end && (load<u32>(at) & 2) === 0; at += 4) {
    if (holds(members, load<u32>(at) >> 2)) return true;
  }
  return false;
}

/** Takes the split after `entry`, with these weights on its left, if it is the best so far. */
function offer(clean: f64, defective: f64, entry: usize, end: usize): void {
  const gap = defective * allClean - clean * allDefective,
    left = clean + defective;
  const gain = (gap * gap) / (guard + left * (allClean + allDefective - left));
  if (!(gain > toBeat) || tiesWithNext(entry, end)) return;
  toBeat = gain * (1 + TIE);
  store<f64>(found, clean);
  store<f64>(found, defective, 8);
  store<f64>(found, f64(entry), 16);
}

/** A bit for each of up to 64 entries from `start` on, set if its row is the node's. */
function membersAmong(start: usize, end: usize): u64 {
  const set = members;
  let bits: u64 = 0,
    at = min(start + 64 * 4, end);
  do {
    at -= 4;
    bits = 2 * bits + holds(set, load<u32>(at) >> 2);
  } while (at > start);
  return bits;
}

/** Tries the split after each of the node's rows from `start` up to `end`. The weights are those before them. */
function searchBin(clean: f64, defective: f64, start: usize, end: usize): void {
  const rowWeights = weights,
    all = allClean + allDefective,
    defectives = allDefective;
  let left = clean + defective;
  for (let first = start; first < end; first += 64 * 4) {
    let bits = membersAmong(first, end);
    while (bits !== 0) {
      // A call would push the sums out of their registers, so the loop is left for it.
      const bar = toBeat;
      let at: usize, promising: bool;
      do {
        at = first + u32(ctz(bits)) * 4;
        bits &= bits - 1;
        const entry = load<u32>(at),
          weight = load<f64>(rowWeights + (entry >> 2) * F64);
        left += weight;
        defective += weight * f64(i32(entry & 1));
        const gap = defective * all - left * defectives;
        promising = gap * gap > bar * left * (all - left);
        if (promising) break;
      } while (bits !== 0);
      if (promising) offer(left - defective, defective, at, end);
    }
  }
}

/** `before` and `after` hold the clean and the defective weight on the left of the bin's two ends. */
function visitBin(edge: usize, before: v128, after: v128): void {
  const start = load<u32>(edge),
    end = load<u32>(edge, 4);
  offer(f64x2.extract_lane(after, 0), f64x2.extract_lane(after, 1), end - 4, end);
  searchBin(f64x2.extract_lane(before, 0), f64x2.extract_lane(before, 1), start, end);
}

/**
 * The gain is convex in the two weights on the left, so within a bin it cannot exceed its value at the bin's two
 * corners: all of one class on the left, and none of the other. Only bins whose corners could win are searched.
 */
function searchPair(histogram: usize, bins: u32, lanes: i32, edges: usize): void {
  const end = histogram + bins * BIN;
  let clean = f64x2.splat(0),
    defective = clean;
  for (let at = histogram; at < end;) {
    const cleans = f64x2.splat(allClean),
      defectives = f64x2.splat(allDefective);
    const bar = f64x2.splat(toBeat),
      guards = f64x2.splat(guard);
    let cleanBefore: v128, defectiveBefore: v128, open: i32;
    do {
      cleanBefore = clean;
      defectiveBefore = defective;
      clean = f64x2.add(clean, v128.load(at));
      defective = f64x2.add(defective, v128.load(at, 16));
      at += BIN;
      const low = inline.always(gainsAbove(bar, clean, defectiveBefore, cleans, defectives, guards)),
        high = inline.always(gainsAbove(bar, cleanBefore, defective, cleans, defectives, guards));
      open = lanes & (low | high);
      if (open !== 0) break;
    } while (at < end);
    const edge = edges + (at - BIN - histogram) / 2;
    if (open & 1)
      visitBin(
        edge,
        v128.shuffle<f64>(cleanBefore, defectiveBefore, 0, 2),
        v128.shuffle<f64>(clean, defective, 0, 2),
      );
    if (open & 2)
      visitBin(
        edge + 8,
        v128.shuffle<f64>(cleanBefore, defectiveBefore, 1, 3),
        v128.shuffle<f64>(clean, defective, 1, 3),
      );
  }
}

/**
 * Finds a node's best split, and says whether it has one. Writes the left side's clean and defective weight to
 * `out`, and then the address of its last entry in `sorted`.
 *
 * `allowed` has a byte for each pair, with a bit for each column that may be split. For each pair, bin and column,
 * `edges` holds the addresses at which the bin's entries start and end. A bin of one value starts at its end.
 */
export function findSplit(
  histogram: usize,
  pairs: u32,
  bins: u32,
  allowed: usize,
  edges: usize,
  set: usize,
  rowWeights: usize,
  clean: f64,
  defective: f64,
  rounding: f64,
  out: usize,
): bool {
  members = set;
  weights = rowWeights;
  found = out;
  allClean = clean;
  allDefective = defective;
  guard = rounding;
  let floor: f64 = 0;
  for (let pair: u32 = 0; pair < pairs; pair++) {
    const lanes = load<u8>(allowed + pair);
    if (lanes === 0) continue;
    const best = bestBetweenBins(histogram + pair * bins * BIN, bins);
    if (lanes & 1) floor = max(floor, f64x2.extract_lane(best, 0));
    if (lanes & 2) floor = max(floor, f64x2.extract_lane(best, 1));
  }
  // Just under the floor, so that the search finds that split again if nothing inside a bin beats it.
  const least = max(guard, floor * (1 - 1e-9));
  toBeat = least;
  for (let pair: u32 = 0; pair < pairs; pair++) {
    const lanes = load<u8>(allowed + pair);
    if (lanes !== 0) searchPair(histogram + pair * bins * BIN, bins, lanes, edges + pair * bins * 16);
  }
  return toBeat > least;
}
