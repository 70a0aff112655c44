import { column, type Matrix } from "../../../math/matrix.js";
import { ascendingOrder } from "../../../math/sort-order.js";

/** A column's distinct rounded values, upwards. Those of value v are `order` from `starts[v]` up to `starts[v + 1]`. */
export type Levels = {
  /** Weka's precision δ. */
  readonly step: number;
  readonly values: Float64Array;
  readonly starts: Int32Array;
  readonly order: Int32Array;
};

/** Java's Math.rint. Past 2⁵² a double has no fraction, so adding that rounds half to even. */
function roundHalfToEven(value: number): number {
  const huge = value < 0 ? -4503599627370496 : 4503599627370496;
  return Math.abs(value) < 4503599627370496 ? value + huge - huge : value;
}

/** The mean gap between the distinct values of the first `rows` rows. The order of the sum decides rounding ties. */
function meanGap(values: Float64Array, order: Int32Array, rows: number): number {
  let total = 0;
  let gaps = 0;
  let previous = NaN;
  for (let at = 0; at < order.length; at++) {
    if (order[at]! >= rows) continue;
    const value = values[order[at]!]!;
    if (value > previous) {
      total += value - previous;
      gaps++;
    }
    previous = value;
  }
  return gaps > 0 ? total / gaps : 0.01;
}

function levelsOf(raw: Float64Array, order: Int32Array, step: number): Levels {
  const values = new Float64Array(raw.length);
  const starts = new Int32Array(raw.length + 1);
  let count = 0;
  for (let at = 0; at < order.length; at++) {
    const value = roundHalfToEven(raw[order[at]!]! / step) * step;
    if (count > 0 && value === values[count - 1]) continue;
    values[count] = value;
    starts[count++] = at;
  }
  starts[count] = order.length;
  return { step, values: values.slice(0, count), starts: starts.slice(0, count + 1), order };
}

/** Rounds each column as Weka does, to the given steps or to those that the first so many rows imply. */
export function roundColumns(
  x: Matrix,
  precision: { readonly trainingRows: number } | { readonly steps: readonly number[] },
): Levels[] {
  return Array.from({ length: x.columns }, (_, j) => {
    const raw = column(x, j);
    const order = ascendingOrder(raw);
    return levelsOf(
      raw,
      order,
      "steps" in precision ? precision.steps[j]! : meanGap(raw, order, precision.trainingRows),
    );
  });
}

/** Adds `amount` to the total of every row that has the value of this level. */
export function addToLevel(
  { starts, order }: Levels,
  level: number,
  amount: number,
  totals: Float64Array,
): void {
  for (let at = starts[level]!, end = starts[level + 1]!; at < end; at++) totals[order[at]!]! += amount;
}
