// A node's best split among all columns. A node has a set of rows and a histogram, which its children share out.
import { histogramAt, weighChildren } from "./histograms";
import { holds, setAt, splitSet } from "./row-sets";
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
import { BIN, bins, codesOf, columns, edgeOf, pairs, rowOf, rows, sorted } from "./table";

/** The best gain at the end of any bin, for each column of a pair. */
function bestBetweenBins(histogram: usize): v128 {
  const cleans = f64x2.splat(allClean),
    defectives = f64x2.splat(allDefective);
  const guards = f64x2.splat(guard);
  let clean = f64x2.splat(0),
    defective = clean,
    best = clean;
  let at = histogram;
  const end = histogram + bins * BIN;
  do {
    clean = f64x2.add(clean, v128.load(at));
    defective = f64x2.add(defective, v128.load(at, 16));
    best = f64x2.pmax(best, inline.always(gainOf(clean, defective, cleans, defectives, guards)));
  } while ((at += BIN) < end);
  return best;
}

function visitBin(set: usize, edge: usize, before: v128, after: v128): void {
  offerEnd(edge, after);
  searchBin(set, edge, before);
}

/** Visits the bins whose corners could win. `lanes` has a bit for each of the pair's columns that exists. */
function searchPair(set: usize, histogram: usize, lanes: i32, edges: usize): void {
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
        set,
        edge,
        v128.shuffle<f64>(cleanBefore, defectiveBefore, 0, 2),
        v128.shuffle<f64>(clean, defective, 0, 2),
      );
    if (open & 2)
      visitBin(
        set,
        edge + 8,
        v128.shuffle<f64>(cleanBefore, defectiveBefore, 1, 3),
        v128.shuffle<f64>(clean, defective, 1, 3),
      );
  }
}

function findSplit(place: u32): bool {
  const histogram = histogramAt(place);
  let floor: f64 = 0;
  for (let pair: u32 = 0; pair < pairs; pair++) {
    const best = bestBetweenBins(histogram + pair * bins * BIN);
    floor = max(floor, f64x2.extract_lane(best, 0));
    if (pair < columns / 2) floor = max(floor, f64x2.extract_lane(best, 1));
  }
  const least = setBar(floor);
  for (let pair: u32 = 0; pair < pairs; pair++) {
    const lanes = pair < columns / 2 ? 3 : 1;
    searchPair(setAt(place), histogram + pair * bins * BIN, lanes, edgeOf(2 * pair, 0));
  }
  return toBeat > least;
}

/** Finds a node's best split and, if any split gains, parts its rows as far as `splitNode` asks. */
export function splitAmongAll(place: u32, left: u32, growOn: bool, keepRows: bool): bool {
  if (!findSplit(place)) return false;
  const column = splitColumn(),
    set = setAt(place);
  const start = sorted + 4 * column * rows,
    end = start + 4 * rows;
  let last = cut,
    next = cut + 4;
  while (last >= start && !holds(set, rowOf(last))) last -= 4;
  while (next < end && !holds(set, rowOf(next))) next += 4;
  if (last < start || next >= end) return false;
  setNeighbours(last, next);
  if (!growOn && !keepRows) return true;
  const code = load<i8>(codesOf(column) + rowOf(last)),
    edge = edgeOf(column, i32(code) + 128);
  // A bin of one value goes left whole.
  const from = max(last + 4, usize(load<u32>(edge)));
  const surplus = splitSet(
    set,
    codesOf(column),
    code,
    from,
    load<u32>(edge, 4),
    setAt(left),
    setAt(left + 1),
  );
  if (growOn) weighChildren(place, left + u32(surplus >= 0), left + u32(surplus < 0));
  return true;
}
