import { Doubles, F64 } from "./memory";
import { addProduct } from "./simd";

/** Adding 1.5 · 2⁵² rounds a double to an integer, and leaves that integer in the low bits. */
const ROUNDER: f64 = 6755399441055744;
const LN2_HIGH: f64 = 0.6931471803691238;
const LN2_LOW: f64 = 1.9082149292705877e-10;

/** first + second · r. */
function line(first: f64, second: f64, r: v128): v128 {
  return addProduct(f64x2.splat(first), f64x2.splat(second), r);
}

/**
 * Replaces each of `length` values with its exponential; `length` is even. Arguments are clamped to
 * [−100, 0], which is all that a kernel matrix needs and keeps its products clear of slow subnormals.
 *
 * With x = n ln 2 + r and |r| ≤ ln 2 / 2, eʳ is the (6, 6) Padé approximant, good to the last bit or two.
 */
export function exponentiate(values: Doubles, length: u32): void {
  let at = values;
  do {
    const x = f64x2.pmin(f64x2.pmax(v128.load(at), f64x2.splat(-100)), f64x2.splat(0));
    const rounded = line(ROUNDER, Math.LOG2E, x);
    const n = f64x2.sub(rounded, f64x2.splat(ROUNDER));
    const r = addProduct(addProduct(x, n, f64x2.splat(-LN2_HIGH)), n, f64x2.splat(-LN2_LOW));
    const square = f64x2.mul(r, r);
    const fourth = f64x2.mul(square, square);
    const even = addProduct(line(665280, 75600, square), fourth, f64x2.add(f64x2.splat(840), square));
    const odd = f64x2.mul(r, addProduct(line(332640, 10080, square), fourth, f64x2.splat(42)));
    const mantissa = f64x2.div(f64x2.add(even, odd), f64x2.sub(even, odd));
    v128.store(at, i64x2.add(mantissa, i64x2.shl(rounded, 52)));
  } while ((at += 16) < values + length * F64);
}
