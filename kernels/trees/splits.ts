// The search for a node's best split. all-columns.ts and drawn-columns.ts say which bins to search.
//
// A split's gain is the fall in weighted Gini impurity, times half the node's weight: gap² / spread, where
// gap = d·C − c·D and spread = L·R. Here c and d are the clean and defective weight on the left, C and D the
// node's, and L and R the weights of the two sides.
//
// The gain is convex in c and d, so within a bin it cannot exceed its value at the bin's two corners: all of one
// class on the left, and none of the other. Only bins whose corners could win are searched.
import { F64 } from "../memory";
import { addProduct } from "../simd";
import { holds } from "./row-sets";
import { rowOf, rows, sorted, weights } from "./table";

/** Gains this close are a tie, which goes to the split that was found first. */
const TIE: f64 = 1e-12;

// The search in progress. `guard` keeps the rounding left by subtracted histograms from passing for a split.
export let allClean: f64, allDefective: f64, guard: f64, toBeat: f64;
let members: usize;
/** The best split so far: the weights on its left, and the address in `sorted` of the entry that it follows. */
export let leftClean: f64, leftDefective: f64, cut: usize;
/** The node's own entries on the two sides of the cut. */
let below: usize, above: usize;

export function startSearch(clean: f64, defective: f64, rounding: f64): void {
  allClean = clean;
  allDefective = defective;
  guard = rounding;
}

/** Sets the gain to beat just under the best between bins, so that the search finds that split again. Returns it. */
export function setBar(betweenBins: f64): f64 {
  return (toBeat = max(guard, betweenBins * (1 - 1e-9)));
}

export function setNeighbours(last: usize, next: usize): void {
  below = last;
  above = next;
}

/** The column of the split that was found last. */
export function splitColumn(): u32 {
  return u32(cut - sorted) / 4 / rows;
}

/** The row with the highest value on the split's left. */
export function rowBelow(): u32 {
  return rowOf(below);
}

/** The row with the lowest value on the split's right. */
export function rowAbove(): u32 {
  return rowOf(above);
}

function gapOf(clean: v128, defective: v128, cleans: v128, defectives: v128): v128 {
  return f64x2.sub(f64x2.mul(defective, cleans), f64x2.mul(clean, defectives));
}

function spreadOf(clean: v128, defective: v128, all: v128, guards: v128): v128 {
  const left = f64x2.add(clean, defective);
  return addProduct(guards, left, f64x2.sub(all, left));
}

/** The gains of two splits, from the weights on their left and the node's. */
export function gainOf(clean: v128, defective: v128, cleans: v128, defectives: v128, guards: v128): v128 {
  const gap = gapOf(clean, defective, cleans, defectives);
  return f64x2.div(f64x2.mul(gap, gap), spreadOf(clean, defective, f64x2.add(cleans, defectives), guards));
}

/** A bit for each of two splits, set if its gain is above `bar`. It spares the division. */
export function gainsAbove(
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

/** Whether the node's next row after `entry` has the same value, so that no threshold can part them. */
function tiesWithNext(entry: usize, end: usize): bool {
  for (let at = entry + 4; at < end && (load<u32>(at) & 2) === 0; at += 4) {
    if (holds(members, load<u32>(at) >> 2)) return true;
  }
  return false;
}

/** Takes the split after `entry`, with these weights on its left, if it is the best so far. */
export function offer(clean: f64, defective: f64, entry: usize, end: usize): void {
  const gap = defective * allClean - clean * allDefective,
    left = clean + defective;
  const gain = (gap * gap) / (guard + left * (allClean + allDefective - left));
  if (!(gain > toBeat) || tiesWithNext(entry, end)) return;
  toBeat = gain * (1 + TIE);
  leftClean = clean;
  leftDefective = defective;
  cut = entry;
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

/** Tries the split at a bin's end. `after` holds the clean and the defective weight up to there. */
export function offerEnd(edge: usize, after: v128): void {
  const end = load<u32>(edge, 4);
  offer(f64x2.extract_lane(after, 0), f64x2.extract_lane(after, 1), end - 4, end);
}

/** Tries the split after each row of `set` in a bin. `before` holds the clean and the defective weight up to its start. */
export function searchBin(set: usize, edge: usize, before: v128): void {
  const start = usize(load<u32>(edge)),
    end = usize(load<u32>(edge, 4));
  members = set;
  const rowWeights = weights,
    all = allClean + allDefective,
    defectives = allDefective;
  let defective = f64x2.extract_lane(before, 1),
    left = f64x2.extract_lane(before, 0) + defective;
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
