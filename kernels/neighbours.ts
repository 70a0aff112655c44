// Points are rows of `width` doubles, and `width` is even. A box is a row of lows and then a row of highs.
import { Doubles, F64, Ints, reserve, reserveFrom, reserved } from "./memory";
import { addSquaredGap, sumLanes } from "./simd";

const LEAF: u32 = 24;
/** The smaller side of a split has at least this many rows, which bounds the number of nodes. */
const SMALLEST: u32 = 6;

// A k-d tree. A node is four integers: its first point, the end of its points, its left child (which the right one
// follows; 0 in a leaf) and the lowest row number among its points. The points are in the tree's order.
let nodes: usize, boxes: usize, points: usize, rowNumbers: usize, spare: usize, pointCount: u32, stride: u32;

export function placeSearchTree(rows: u32, width: u32, start: f64): f64 {
  const mostNodes = 2 * (rows / SMALLEST) + 3;
  pointCount = rows;
  stride = width * F64;
  reserveFrom(start);
  nodes = reserve(mostNodes, 16);
  boxes = reserve(2 * mostNodes + 1, stride);
  points = reserve(rows + 1, stride); // A leaf is read two points at a time.
  rowNumbers = reserve(rows, 4);
  spare = reserve(rows, 4);
  return reserved;
}

/** Writes the bounding box of the listed points, and after it a row of their sums. */
function boundRows(x: usize, listed: usize, count: u32, box: usize): void {
  for (let at: u32 = 0; at < stride; at += 16) {
    let low = f64x2.splat(Infinity),
      high = f64x2.splat(-Infinity),
      sum = f64x2.splat(0);
    for (let i: u32 = 0; i < count; i++) {
      const value = v128.load(x + load<u32>(listed + i * 4) * stride + at);
      low = f64x2.pmin(low, value);
      high = f64x2.pmax(high, value);
      sum = f64x2.add(sum, value);
    }
    v128.store(box + at, low);
    v128.store(box + stride + at, high);
    v128.store(box + 2 * stride + at, sum);
  }
}

/** Moves the listed rows whose value is at most `threshold` to the front, keeping each side in order. Counts them. */
function partition(column: usize, listed: usize, count: u32, threshold: f64): u32 {
  let low: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const row = load<u32>(listed + 4 * i);
    store<u32>(listed + 4 * low, row);
    store<u32>(spare + 4 * (i - low), row);
    low += u32(load<f64>(column + row * stride) <= threshold);
  }
  memory.copy(listed + 4 * low, spare, 4 * (count - low));
  return low;
}

function extentOf(low: usize): f64 {
  return load<f64>(low + stride) - load<f64>(low);
}

/** Splits the widest column of a box at its mean, and counts the rows on the left. */
function splitRows(x: usize, listed: usize, count: u32, box: usize): u32 {
  let widest = box;
  for (let at = box; at < box + stride; at += F64) if (extentOf(at) > extentOf(widest)) widest = at;
  // Equal rows are split in row order, so that a search can pass over the later ones.
  if (extentOf(widest) === 0) return count / 2;
  const low = partition(x + widest - box, listed, count, load<f64>(widest + 2 * stride) / count);
  return max(SMALLEST, min(low, count - SMALLEST));
}

/** Builds the tree of the rows of `x`. */
export function buildSearchTree(x: Doubles): void {
  for (let row: u32 = 0; row < pointCount; row++) store<u32>(rowNumbers + 4 * row, row);
  store<u32>(nodes, pointCount, 4);
  for (let node: u32 = 0, made: u32 = 1; node < made; node++) {
    const fields = nodes + 16 * node,
      box = boxes + 2 * node * stride;
    const start = load<u32>(fields),
      end = load<u32>(fields, 4),
      listed = rowNumbers + 4 * start;
    let lowest = pointCount;
    for (let i = start; i < end; i++) lowest = min(lowest, load<u32>(rowNumbers + 4 * i));
    store<u32>(fields, lowest, 12);
    boundRows(x, listed, end - start, box); // The sums lie where the next node's box will.
    if (end - start <= LEAF) continue;
    const middle = start + splitRows(x, listed, end - start, box);
    store<u32>(fields, made, 8);
    v128.store(nodes + 16 * made++, i32x4(start, middle, 0, 0));
    v128.store(nodes + 16 * made++, i32x4(middle, end, 0, 0));
  }
  for (let i: u32 = 0; i < pointCount; i++)
    memory.copy(points + i * stride, x + load<u32>(rowNumbers + 4 * i) * stride, stride);
}

// The search in progress.
let query: usize, skipped: i32, found: usize, distances: usize, last: u32;

/** Sums in the same order as the distance to a point, so that rounding never lifts it above one. */
function boxDistance(node: u32): f64 {
  const low = boxes + node * 2 * stride,
    high = low + stride;
  const from = query,
    length = stride;
  let total = f64x2.splat(0),
    at: u32 = 0;
  do {
    const value = v128.load(from + at);
    total = addSquaredGap(
      total,
      value,
      f64x2.pmin(f64x2.pmax(value, v128.load(low + at)), v128.load(high + at)),
    );
  } while ((at += 16) < length);
  return sumLanes(total);
}

/** Whether a row at this distance belongs before the one found in `place`. Ties go to the earlier row. */
function precedes(distance: f64, row: i32, place: u32): bool {
  const other = load<f64>(distances + place * F64);
  return distance < other || (distance === other && row < load<i32>(found + place * 4));
}

function offer(distance: f64, point: u32): void {
  const row = load<i32>(rowNumbers + point * 4);
  if (!precedes(distance, row, last) || row === skipped) return;
  let place = last;
  for (; place > 0 && precedes(distance, row, place - 1); place--) {
    store<f64>(distances + place * F64, load<f64>(distances + (place - 1) * F64));
    store<i32>(found + place * 4, load<i32>(found + (place - 1) * 4));
  }
  store<f64>(distances + place * F64, distance);
  store<i32>(found + place * 4, row);
}

function scanLeaf(start: u32, end: u32): void {
  const from = query,
    length = stride;
  for (let point = start; point < end; point += 2) {
    const first = points + point * length,
      second = first + length;
    let toFirst = f64x2.splat(0),
      toSecond = toFirst;
    let at: u32 = 0;
    do {
      const value = v128.load(from + at);
      toFirst = addSquaredGap(toFirst, value, v128.load(first + at));
      toSecond = addSquaredGap(toSecond, value, v128.load(second + at));
    } while ((at += 16) < length);
    const worst = load<f64>(distances + last * F64);
    if (sumLanes(toFirst) <= worst) offer(sumLanes(toFirst), point);
    if (sumLanes(toSecond) <= worst && point + 1 < end) offer(sumLanes(toSecond), point + 1);
  }
}

function visit(node: u32, distance: f64): void {
  const fields = nodes + node * 16;
  if (!precedes(distance, load<i32>(fields, 12), last)) return;
  const left = load<u32>(fields, 8);
  if (left === 0) {
    scanLeaf(load<u32>(fields), load<u32>(fields, 4));
    return;
  }
  const toLeft = boxDistance(left),
    toRight = boxDistance(left + 1);
  const nearer = u32(toRight < toLeft);
  visit(left + nearer, min(toLeft, toRight));
  visit(left + 1 - nearer, max(toLeft, toRight));
}

/**
 * Writes the row numbers of the `k` points nearest to a query, and their squared distances, nearest first.
 * The row `skip` is never found.
 */
export function findNearest(point: Doubles, skip: i32, k: u32, outRows: Ints, outDistances: Doubles): void {
  query = point;
  skipped = skip;
  found = outRows;
  distances = outDistances;
  last = k - 1;
  for (let place: u32 = 0; place < k; place++) {
    store<f64>(distances + place * F64, Infinity);
    store<i32>(found + place * 4, i32.MAX_VALUE);
  }
  visit(0, 0);
}
