// Rows hold `width` doubles, and `width` is even.
import { Bytes, Doubles, F64, Ints } from "./memory";
import { addProduct, sumLanes } from "./simd";

/** total + (a · x + b) · x. */
function addQuadratic(total: v128, a: v128, b: v128, x: v128): v128 {
  return addProduct(total, addProduct(b, a, x), x);
}

/** outᵢ = constant + Σⱼ aⱼ xᵢⱼ² + bⱼ xᵢⱼ; `rows` is a multiple of 4. */
export function sumQuadratics(
  x: Doubles,
  rows: u32,
  width: u32,
  a: Doubles,
  b: Doubles,
  constant: f64,
  out: Doubles,
): void {
  const stride = width * F64;
  for (let i: u32 = 0; i < rows; i += 4) {
    const r0 = x + i * stride,
      r1 = r0 + stride,
      r2 = r1 + stride,
      r3 = r2 + stride;
    let s0 = f64x2(constant, 0),
      s1 = s0,
      s2 = s0,
      s3 = s0;
    let at: u32 = 0;
    do {
      const square = v128.load(a + at),
        linear = v128.load(b + at);
      s0 = addQuadratic(s0, square, linear, v128.load(r0 + at));
      s1 = addQuadratic(s1, square, linear, v128.load(r1 + at));
      s2 = addQuadratic(s2, square, linear, v128.load(r2 + at));
      s3 = addQuadratic(s3, square, linear, v128.load(r3 + at));
    } while ((at += 16) < stride);
    store<f64>(out + i * F64, sumLanes(s0));
    store<f64>(out + i * F64, sumLanes(s1), 8);
    store<f64>(out + i * F64, sumLanes(s2), 16);
    store<f64>(out + i * F64, sumLanes(s3), 24);
  }
}

/** Lists the rows whose odds do not agree with their call by more than their doubt, and counts them. */
export function listDoubtful(odds: Doubles, calls: Doubles, doubts: Doubles, rows: u32, listed: Ints): u32 {
  let count: u32 = 0;
  let row: u32 = 0;
  do {
    // Which rows those are cannot be predicted, so each is written and only the count depends on it.
    store<u32>(listed + count * 4, row);
    const at = row * F64;
    count += u32(!(load<f64>(odds + at) * load<f64>(calls + at) > load<f64>(doubts + at)));
  } while (++row < rows);
  return count;
}

/** Adds weight · row and weight · row², for each listed row, to the two rows of `moments` for its group. */
export function addMoments(
  x: Doubles,
  width: u32,
  listed: Ints,
  count: u32,
  weights: Doubles,
  groups: Bytes,
  moments: Doubles,
): void {
  const stride = width * F64;
  for (let i: u32 = 0; i < count; i++) {
    const index = load<u32>(listed + i * 4);
    const row = x + index * stride,
      weight = v128.load64_splat(weights + index * F64);
    const sums = moments + u32(load<u8>(groups + index)) * 2 * stride,
      squares = sums + stride;
    let at: u32 = 0;
    do {
      const value = v128.load(row + at),
        weighted = f64x2.mul(weight, value);
      v128.store(sums + at, f64x2.add(v128.load(sums + at), weighted));
      v128.store(squares + at, addProduct(v128.load(squares + at), weighted, value));
    } while ((at += 16) < stride);
  }
}
