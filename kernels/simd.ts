// Shorthands for the kernels.
//
// Inner loops test at their end, and so need something to work on. Where a loop might not run, V8 moves the
// setting up of addresses and constants into it, which costs a quarter of the speed.

export function sumLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** total + a · b, rounded twice, so that every processor gives the same bits. */
export function addProduct(total: v128, a: v128, b: v128): v128 {
  return f64x2.add(total, f64x2.mul(a, b));
}

/** total + (a − b)². */
export function addSquaredGap(total: v128, a: v128, b: v128): v128 {
  const gap = f64x2.sub(a, b);
  return addProduct(total, gap, gap);
}
