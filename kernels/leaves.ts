// A node is 16 bytes: its threshold, the address of its column and the address of its left child. A right child
// follows its sibling and a leaf leads to itself, so every row takes the same steps, with no branch to mispredict.
import { F64 } from "./simd";

/** Turns `count` doubles into integers of the same order, which compare in fewer steps. Strides are in bytes. */
export function makeKeys(values: usize, stride: u32, count: u32, keys: usize, keyStride: u32): void {
  for (let i: u32 = 0; i < count; i++) {
    const bits = reinterpret<i64>(load<f64>(values + i * stride) + 0); // + 0 turns -0 into 0.
    store<i64>(keys + i * keyStride, bits ^ ((bits >> 63) >>> 1));
  }
}

function descend(node: usize, key: i64): usize {
  return load<u32>(node, 12) + u32(key > load<i64>(node)) * 16;
}

function addValue(total: f64, values: usize, node: usize): f64 {
  return total + load<f64>(values + node / 2);
}

/**
 * Adds to `out` the value of the leaf that each row reaches from `root` in `depth` steps; `rows` is a multiple of 4.
 * Columns and thresholds hold keys. Each node has a value, and the nodes start at address 0.
 */
export function addLeaves(root: usize, depth: i32, values: usize, rows: u32, out: usize): void {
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
