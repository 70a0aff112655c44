// Scoring with trees. A node is 16 bytes: its threshold, the address of its column and the address of its left child.
// A right child follows its sibling and a leaf leads to itself, so every row takes the same steps, with no branch
// to mispredict. Thresholds and columns hold keys.
import { Doubles, F64, Ints, reserve, reserveFrom, reserved } from "../memory";

/** Rows are scored in blocks of `block`, column by column in `keys`. A root is its node's address and the tree's depth. */
let block: u32, columns: u32, keys: usize, roots: usize, rootsEnd: usize, nodesEnd: usize;
/** A node's value lies at this address plus half its own. */
let values: usize;

/** `blockRows` is a multiple of 4. */
export function placeTrees(trees: u32, nodes: u32, columnCount: u32, blockRows: u32, start: f64): f64 {
  block = blockRows;
  columns = columnCount;
  reserveFrom(start);
  nodesEnd = reserve(nodes, 16);
  values = reserve(nodes, F64) - nodesEnd / 2;
  rootsEnd = roots = reserve(trees, 8);
  keys = reserve(columns, block * F64);
  return reserved;
}

/** An integer of the same order as the value, which compares in fewer steps. */
function keyOf(value: f64): i64 {
  const bits = reinterpret<i64>(value + 0); // + 0 turns -0 into 0.
  return bits ^ ((bits >> 63) >>> 1);
}

/** Takes in a tree of `count` nodes. A leaf's `left` is 0. */
export function addTree(
  column: Ints,
  threshold: Doubles,
  left: Ints,
  value: Doubles,
  count: u32,
  depth: u32,
): void {
  const root = nodesEnd;
  for (let i: u32 = 0; i < count; i++) {
    const node = root + 16 * i,
      child = load<u32>(left + 4 * i);
    store<i64>(node, keyOf(child === 0 ? Infinity : load<f64>(threshold + i * F64)));
    store<u32>(node, keys + load<u32>(column + 4 * i) * block * F64, 8);
    store<u32>(node, child === 0 ? node : root + 16 * child, 12);
    store<f64>(values + node / 2, load<f64>(value + i * F64));
  }
  store<u32>(rootsEnd, root);
  store<u32>(rootsEnd, min(depth, count), 4);
  rootsEnd += 8;
  nodesEnd += 16 * count;
}

function descend(node: usize, key: i64): usize {
  return load<u32>(node, 12) + u32(key > load<i64>(node)) * 16;
}

function addValue(total: f64, values: usize, node: usize): f64 {
  return total + load<f64>(values + node / 2);
}

/** Adds to `out` the value of the leaf that each row reaches from `root` in `depth` steps, four rows at a time. */
function addLeaves(root: usize, depth: i32, values: usize, rows: u32, out: usize): void {
  let at: u32 = 0;
  do {
    let a = root,
      b = root,
      c = root,
      d = root,
      steps = depth;
    do {
      a = descend(a, load<i64>(load<u32>(a, 8) + at));
      b = descend(b, load<i64>(load<u32>(b, 8) + at, 8));
      c = descend(c, load<i64>(load<u32>(c, 8) + at, 16));
      d = descend(d, load<i64>(load<u32>(d, 8) + at, 24));
    } while (--steps > 0);
    const sums = out + at;
    store<f64>(sums, addValue(load<f64>(sums), values, a));
    store<f64>(sums, addValue(load<f64>(sums, 8), values, b), 8);
    store<f64>(sums, addValue(load<f64>(sums, 16), values, c), 16);
    store<f64>(sums, addValue(load<f64>(sums, 24), values, d), 24);
  } while ((at += 4 * F64) < rows * F64);
}

/** Writes each row's sum of leaf values, for at most a block of rows. `out` is as long as a block. */
export function sumLeaves(x: Doubles, rows: u32, out: Doubles): void {
  for (let j: u32 = 0; j < columns; j++) {
    const from = x + j * F64,
      to = keys + j * block * F64,
      stride = columns * F64;
    for (let i: u32 = 0; i < rows; i++) store<i64>(to + i * F64, keyOf(load<f64>(from + i * stride)));
  }
  memory.fill(out, 0, block * F64);
  for (let at = roots; at < rootsEnd; at += 8) addLeaves(load<u32>(at), load<i32>(at, 4), values, rows, out);
}
