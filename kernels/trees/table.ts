// The training rows, sorted and cut into bins once for all the trees of an ensemble, with room to grow them.
//
// A node that is being grown is found by its place. The root's is 0, and the two children on each level have the next two.
import { Bytes, Doubles, F64, Ints, reserve, reserveFrom, reserved } from "../memory";

export const MOST_BINS: u32 = 256;
/** A bin of a pair of columns, in bytes. histograms.ts describes it. */
export const BIN: u32 = 4 * F64;
/** A bin that holds rows of a node, in bytes. drawn-columns.ts describes it. */
export const FILLED_BIN: u32 = 32;

export let rows: u32, columns: u32, pairs: u32, bins: u32;
/** The length of a set of rows, in words of 64 bits. */
export let words: u32;
/** How many columns each node draws, and which. With none drawn, a node searches them all. */
export let drawnCount: u32, drawn: usize;
/** Each row's label, and its weight in the current tree. */
export let labels: usize, weights: usize;
/** Each column's rows by value, as entries of 4 · row + 2 · (its value exceeds the one before) + label. */
export let sorted: usize;
/** Column by column, a signed byte for each row: its bin, less 128. */
export let codes: usize;
/** For each pair, bin and column, where the bin's entries start and end. A bin of one value starts at its end. */
let edges: usize;
/** Each place's clean and defective weight. */
export let totals: usize;
export let histograms: usize, sets: usize, listed: usize;
/** For a search of all columns: row by row, 16 bits for each cell, its offset in its pair's part of a histogram. */
export let slots: usize;
/** For AdaBoost: the sets of the defective rows, and of those that a tree votes defective. */
export let defectives: usize, votes: usize;
/** For drawn columns: column by column, the address in `sorted` of the last entry with each row's value. */
export let entries: usize;
/** For drawn columns: where each place's rows start and end in `listed`, and room to search and part them. */
export let spans: usize, spare: usize, gathered: usize, touched: usize, filledBins: usize, openBins: usize;

/** `treeWeights` is padded with zeros to a multiple of 64. `depth` is that of the deepest tree. */
export function placeTable(
  rowCount: u32,
  columnCount: u32,
  depth: u32,
  drawnColumns: Ints,
  drawnColumnCount: u32,
  y: Bytes,
  treeWeights: Doubles,
  start: f64,
): f64 {
  rows = rowCount;
  columns = columnCount;
  drawn = drawnColumns;
  drawnCount = drawnColumnCount;
  labels = y;
  weights = treeWeights;
  pairs = max(1, (columns + 1) / 2);
  words = max(1, (rows + 63) / 64);
  // Splits are exact with any number of bins. This one balances scanning bins against scanning inside them.
  bins = min(MOST_BINS, max(4, u32(1.4 * Math.sqrt(rows) + 0.5)));
  const places = 2 * depth + 1;
  reserveFrom(start);
  sorted = reserve(columns, 4 * rows);
  codes = reserve(columns, 64 * words);
  edges = reserve(pairs, 16 * bins);
  totals = reserve(places, 2 * F64);
  listed = reserve(rows + 1, 4);
  if (drawnCount === 0) {
    histograms = reserve(places * pairs, bins * BIN);
    sets = reserve(places, 8 * words);
    defectives = reserve(words, 8);
    votes = reserve(words, 8);
    slots = reserve(rows, 4 * pairs);
  } else {
    histograms = reserve(drawnCount + 3, MOST_BINS * 2 * F64);
    sets = reserve(1, 8 * words);
    entries = reserve(columns, 4 * rows);
    spans = reserve(places, 8);
    spare = reserve(rows + 1, 8);
    gathered = reserve(words, 64);
    touched = reserve(drawnCount + 3, MOST_BINS);
    filledBins = reserve(drawnCount * (bins + 2), FILLED_BIN);
    openBins = reserve(drawnCount * bins, 4);
  }
  return reserved;
}

export function edgeOf(column: u32, bin: u32): usize {
  return edges + 16 * ((column >> 1) * bins + bin) + 8 * (column & 1);
}

export function codesOf(column: u32): usize {
  return codes + 64 * words * column;
}

export function rowOf(entry: usize): u32 {
  return load<u32>(entry) >> 2;
}

function listEntries(values: usize, order: usize, first: usize): void {
  let below: f64 = -Infinity;
  for (let at: u32 = 0; at < 4 * rows; at += 4) {
    const row = load<u32>(order + at),
      value = load<f64>(values + row * F64);
    store<u32>(first + at, 4 * row + 2 * u32(value > below) + u32(load<u8>(labels + row)));
    below = value;
  }
}

/** The column that pads an odd number of them gets a slot too, where it collects weights that nothing reads. */
function fillSlots(column: u32, bin: u32, start: usize, end: usize): void {
  const padded = column === columns - 1 && (column & 1) === 0;
  for (let at = start; at < end; at += 4) {
    const cell = slots + 4 * pairs * rowOf(at) + 2 * column;
    store<u16>(cell, bin * BIN + (2 * (load<u32>(at) & 1) + (column & 1)) * F64);
    if (padded) store<u16>(cell, F64, 2);
  }
}

function fillEntries(column: u32, start: usize, end: usize): void {
  const ofColumn = entries + 4 * column * rows;
  for (let at = end - 4, last = at; at >= start; at -= 4) {
    store<u32>(ofColumn + 4 * rowOf(at), last);
    last = select<usize>(at - 4, last, load<u32>(at) & 2);
  }
}

/** Cuts a column into bins of about equal size, given the `order` of its values. Equal values share a bin, and spare bins stay empty. */
export function cutColumn(column: u32, values: Doubles, order: Ints): void {
  let start = sorted + 4 * column * rows;
  const last = start + 4 * rows;
  listEntries(values, order, start);
  for (let bin: u32 = 0; bin < bins; bin++) {
    let end = start + 4 * ((u32(last - start) / 4 + bins - bin - 1) / (bins - bin));
    while (end < last && (load<u32>(end) & 2) === 0) end += 4;
    for (let at = start; at < end; at += 4) store<i8>(codesOf(column) + rowOf(at), bin - 128);
    if (drawnCount > 0) fillEntries(column, start, end);
    else fillSlots(column, bin, start, end);
    const divisible =
      end > start && load<f64>(values + rowOf(start) * F64) < load<f64>(values + rowOf(end - 4) * F64);
    store<u32>(edgeOf(column, bin), divisible ? start : end);
    store<u32>(edgeOf(column, bin), end, 4);
    start = end;
  }
}
