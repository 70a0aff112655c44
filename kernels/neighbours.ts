// Points are rows of `width` doubles, and `width` is even. A box is a row of lows and then a row of highs.
import { F64, addSquaredGap, sumLanes } from "./simd";

/** Writes the bounding box of the listed points, and after it a row of their sums. */
export function boundRows(points: usize, width: u32, listed: usize, count: u32, box: usize): void {
  const stride = width * F64;
  for (let at: u32 = 0; at < stride; at += 16) {
    let low = f64x2.splat(Infinity),
      high = f64x2.splat(-Infinity),
      sum = f64x2.splat(0);
    for (let i: u32 = 0; i < count; i++) {
      const value = v128.load(points + load<u32>(listed + i * 4) * stride + at);
      low = f64x2.pmin(low, value);
      high = f64x2.pmax(high, value);
      sum = f64x2.add(sum, value);
    }
    v128.store(box + at, low);
    v128.store(box + stride + at, high);
    v128.store(box + 2 * stride + at, sum);
  }
}

// The search in progress. A node is four integers: its first point, the end of its points, its left child
// (which the right one follows; 0 in a leaf) and the lowest row number among its points.
let nodes: usize, boxes: usize, points: usize, rowNumbers: usize, stride: u32;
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
 * The points are in the tree's order, with one spare row after them. The row `skip` is never found.
 */
export function findNearest(
  tree: usize,
  treeBoxes: usize,
  treePoints: usize,
  treeRows: usize,
  width: u32,
  point: usize,
  skip: i32,
  k: u32,
  outRows: usize,
  outDistances: usize,
): void {
  nodes = tree;
  boxes = treeBoxes;
  points = treePoints;
  rowNumbers = treeRows;
  stride = width * F64;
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
