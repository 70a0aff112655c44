import { Doubles, F64 } from "./memory";
import { addProduct, sumLanes } from "./simd";

/** out = A Bᵀ, for rows of `length` doubles; `length` is even. */
export function multiplyTransposed(
  a: Doubles,
  rowsA: u32,
  b: Doubles,
  rowsB: u32,
  length: u32,
  out: Doubles,
): void {
  multiplyBand(a, rowsA, b, rowsB, length, out, rowsB);
}

/** The same in half the time, where nothing above the diagonal will be read. */
export function multiplyLower(
  a: Doubles,
  rowsA: u32,
  b: Doubles,
  rowsB: u32,
  length: u32,
  out: Doubles,
): void {
  multiplyBand(a, rowsA, b, rowsB, length, out, 0);
}

/**
 * A Bᵀ, up to at least `above` places past the diagonal.
 * Two rows of A meet four of B at a time, so that each load serves several products. At an edge the last
 * row is repeated, which gives every entry the same order of summation.
 */
function multiplyBand(
  a: Doubles,
  rowsA: u32,
  b: Doubles,
  rowsB: u32,
  length: u32,
  out: Doubles,
  above: u32,
): void {
  const stride = length * F64;
  for (let i: u32 = 0; i < rowsA; i += 2) {
    const i1 = min(i + 1, rowsA - 1);
    const a0 = a + i * stride,
      a1 = a + i1 * stride;
    for (let j: u32 = 0; j < min(rowsB, i1 + above + 1); j += 4) {
      const j1 = min(j + 1, rowsB - 1),
        j2 = min(j + 2, rowsB - 1),
        j3 = min(j + 3, rowsB - 1);
      const b0 = b + j * stride,
        b1 = b + j1 * stride,
        b2 = b + j2 * stride,
        b3 = b + j3 * stride;
      let s00 = f64x2.splat(0),
        s01 = s00,
        s02 = s00,
        s03 = s00,
        s10 = s00,
        s11 = s00,
        s12 = s00,
        s13 = s00;
      let at: usize = 0;
      do {
        const first = v128.load(a0 + at),
          second = v128.load(a1 + at);
        let other = v128.load(b0 + at);
        s00 = addProduct(s00, first, other);
        s10 = addProduct(s10, second, other);
        other = v128.load(b1 + at);
        s01 = addProduct(s01, first, other);
        s11 = addProduct(s11, second, other);
        other = v128.load(b2 + at);
        s02 = addProduct(s02, first, other);
        s12 = addProduct(s12, second, other);
        other = v128.load(b3 + at);
        s03 = addProduct(s03, first, other);
        s13 = addProduct(s13, second, other);
      } while ((at += 16) < stride);
      const out0 = out + i * rowsB * F64,
        out1 = out + i1 * rowsB * F64;
      store<f64>(out0 + j * F64, sumLanes(s00));
      store<f64>(out0 + j1 * F64, sumLanes(s01));
      store<f64>(out0 + j2 * F64, sumLanes(s02));
      store<f64>(out0 + j3 * F64, sumLanes(s03));
      store<f64>(out1 + j * F64, sumLanes(s10));
      store<f64>(out1 + j1 * F64, sumLanes(s11));
      store<f64>(out1 + j2 * F64, sumLanes(s12));
      store<f64>(out1 + j3 * F64, sumLanes(s13));
    }
  }
}

/**
 * out += (T + Tᵀ) x for two vectors at once, whose values alternate in `x` and in `out`. T is a lower triangle within a
 * square of `size` rows, a multiple of 4. Reading half the matrix pays, since it does not fit the cache.
 */
export function addSymmetricProduct(triangle: Doubles, size: u32, x: Doubles, out: Doubles): void {
  const stride = size * F64;
  for (let i: u32 = 0; i < size; i += 4) {
    const x0 = v128.load(x + i * 16),
      x1 = v128.load(x + i * 16, 16),
      x2 = v128.load(x + i * 16, 32),
      x3 = v128.load(x + i * 16, 48);
    let s0 = f64x2.splat(0),
      s1 = s0,
      s2 = s0,
      s3 = s0;
    let entry = triangle + i * stride,
      at: usize = 0;
    do {
      const values = v128.load(x + at);
      let factor = v128.load64_splat(entry);
      let total = addProduct(v128.load(out + at), factor, x0);
      s0 = addProduct(s0, factor, values);
      factor = v128.load64_splat(entry + stride);
      total = addProduct(total, factor, x1);
      s1 = addProduct(s1, factor, values);
      factor = v128.load64_splat(entry + 2 * stride);
      total = addProduct(total, factor, x2);
      s2 = addProduct(s2, factor, values);
      factor = v128.load64_splat(entry + 3 * stride);
      s3 = addProduct(s3, factor, values);
      v128.store(out + at, addProduct(total, factor, x3));
      entry += F64;
    } while ((at += 16) < (i + 4) * 16);
    const own = out + i * 16;
    v128.store(own, f64x2.add(v128.load(own), s0));
    v128.store(own, f64x2.add(v128.load(own, 16), s1), 16);
    v128.store(own, f64x2.add(v128.load(own, 32), s2), 32);
    v128.store(own, f64x2.add(v128.load(own, 48), s3), 48);
  }
}

/** outᵢ = offset + rowᵢ · factors, for `count` rows, rounded up to a multiple of 4. An odd length reads one more. */
export function dotRows(
  rows: Doubles,
  count: u32,
  length: u32,
  factors: Doubles,
  offset: f64,
  out: Doubles,
): void {
  const stride = length * F64;
  for (let i: u32 = 0; i < count; i += 4) {
    const r0 = rows + i * stride,
      r1 = r0 + stride,
      r2 = r1 + stride,
      r3 = r2 + stride;
    let s0 = f64x2.splat(0),
      s1 = s0,
      s2 = s0,
      s3 = s0;
    let at: usize = 0;
    do {
      const pair = v128.load(factors + at);
      s0 = addProduct(s0, pair, v128.load(r0 + at));
      s1 = addProduct(s1, pair, v128.load(r1 + at));
      s2 = addProduct(s2, pair, v128.load(r2 + at));
      s3 = addProduct(s3, pair, v128.load(r3 + at));
    } while ((at += 16) < stride);
    store<f64>(out + i * F64, offset + sumLanes(s0));
    store<f64>(out + i * F64, offset + sumLanes(s1), 8);
    store<f64>(out + i * F64, offset + sumLanes(s2), 16);
    store<f64>(out + i * F64, offset + sumLanes(s3), 24);
  }
}

/** out += scale · Σⱼ factorsⱼ · rowⱼ, for `count` rows of `length` doubles. An odd length reads and writes one more. */
export function addRows(
  rows: Doubles,
  count: u32,
  length: u32,
  factors: Doubles,
  scale: f64,
  out: Doubles,
): void {
  const stride = length * F64;
  let j: u32 = 0;
  for (; j + 4 <= count; j += 4) {
    const r0 = rows + j * stride,
      r1 = r0 + stride,
      r2 = r1 + stride,
      r3 = r2 + stride;
    const f0 = f64x2.splat(scale * load<f64>(factors + j * F64));
    const f1 = f64x2.splat(scale * load<f64>(factors + j * F64, 8));
    const f2 = f64x2.splat(scale * load<f64>(factors + j * F64, 16));
    const f3 = f64x2.splat(scale * load<f64>(factors + j * F64, 24));
    let at: usize = 0;
    do {
      let total = addProduct(v128.load(out + at), f0, v128.load(r0 + at));
      total = addProduct(total, f1, v128.load(r1 + at));
      total = addProduct(total, f2, v128.load(r2 + at));
      v128.store(out + at, addProduct(total, f3, v128.load(r3 + at)));
    } while ((at += 16) < stride);
  }
  for (; j < count; j++) {
    const factor = f64x2.splat(scale * load<f64>(factors + j * F64));
    let at: usize = 0;
    do {
      v128.store(out + at, addProduct(v128.load(out + at), factor, v128.load(rows + j * stride + at)));
    } while ((at += 16) < stride);
  }
}

/** outⱼᵢ = rowsⱼᵢ · factorsᵢ, for `count` rows of `length` doubles; `length` is even. */
export function scaleColumns(rows: Doubles, count: u32, length: u32, factors: Doubles, out: Doubles): void {
  const stride = length * F64;
  for (let start: usize = 0; start < count * stride; start += stride) {
    for (let at: usize = 0; at < stride; at += 16) {
      v128.store(out + start + at, f64x2.mul(v128.load(rows + start + at), v128.load(factors + at)));
    }
  }
}
