import { addRows, dotRows } from "./algebra";
import { exponentiate } from "./exponential";
import { Doubles, F64, reserve, reserved, reserveFrom } from "./memory";
import { sumLanes } from "./simd";

/** So few rows are still in the processor's cache when they are read again. */
const BLOCK: u32 = 64;

let margins: Doubles = 0;
let residuals: Doubles = 0;

export function placeLogistic(start: f64): f64 {
  reserveFrom(start);
  margins = reserve(BLOCK, F64);
  residuals = reserve(BLOCK, F64);
  return reserved;
}

/** Turns the block's margins z into residuals w · (sigmoid(z) − y), and gives their sum. */
function weighResiduals(count: u32, y: Doubles, weights: Doubles): f64 {
  for (let at: usize = 0; at < count * F64; at += 16)
    v128.store(residuals + at, f64x2.neg(f64x2.abs(v128.load(margins + at))));
  exponentiate(residuals, count);
  const one = f64x2.splat(1);
  let total = f64x2.splat(0);
  for (let at: usize = 0; at < count * F64; at += 16) {
    const tail = v128.load(residuals + at);
    const above = v128.bitselect(one, tail, f64x2.gt(v128.load(margins + at), f64x2.splat(0)));
    const error = f64x2.sub(f64x2.div(above, f64x2.add(one, tail)), v128.load(y + at));
    const residual = f64x2.mul(v128.load(weights + at), error);
    v128.store(residuals + at, residual);
    total = f64x2.add(total, residual);
  }
  return sumLanes(total);
}

/**
 * With rᵢ = wᵢ · (sigmoid(offset + rowᵢ · β) − yᵢ), adds Σᵢ rᵢ · rowᵢ to `gradient` and gives Σᵢ rᵢ. `count` is a
 * multiple of 4. If `length` is odd, β ends with an extra 0, and `gradient` with a place that takes rubbish.
 */
export function addLogisticGradient(
  rows: Doubles,
  count: u32,
  length: u32,
  beta: Doubles,
  offset: f64,
  y: Doubles,
  weights: Doubles,
  gradient: Doubles,
): f64 {
  let total: f64 = 0;
  for (let first: u32 = 0; first < count; first += BLOCK) {
    const block = rows + first * length * F64,
      own = min(BLOCK, count - first);
    dotRows(block, own, length, beta, offset, margins);
    total += weighResiduals(own, y + first * F64, weights + first * F64);
    addRows(block, own, length, residuals, 1, gradient);
  }
  return total;
}
