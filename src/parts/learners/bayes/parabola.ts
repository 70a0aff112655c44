// With z = (x − μ) / σ and h = δ / 2σ, the logarithm of a likelihood is close to a parabola:
//
//     ln(2h / √2π) − z² / 2 + (z² − 1) h² / 6,   give or take h⁴ (z² + 2)² / 180
import type { Normals } from "./model.js";
import type { Levels } from "./rounding.js";

/** The error allowed in one trusted log-likelihood: from the parabola, and from cancellation in Φ. */
const TOLERANCE = 1e-5;
const CANCELLATION = 1e-6;
/** Cancellation grows slowly up the tail, so a rough log-likelihood may have this much of it. */
const ROUGH_TOLERANCE = 0.01;
/** A margin for the terms past the fourth power. */
const MARGIN = 1.25;
export const ROUGH_ERROR: number = MARGIN * (TOLERANCE + ROUGH_TOLERANCE);
/** Above this z, no likelihood is at the floor. */
const LOWEST_Z = -17;
const ROOT_TWO_PI = Math.sqrt(2 * Math.PI);

/** peak − bend · (x − mean)²: within `error` of the truth from `low` to `high`, and `ROUGH_ERROR` up to `roughHigh`. */
export type Parabola = Readonly<
  Record<"mean" | "deviation" | "peak" | "bend" | "low" | "high" | "roughHigh" | "error", number>
>;

/** The z up to which the error from cancellation stays within the tolerance. */
const uncancelledUpTo = (logHeight: number, tolerance: number): number =>
  Math.sqrt(2 * (logHeight + Math.log(tolerance / Number.EPSILON)));

export function parabolaOf({ means, deviations }: Normals, j: number, { step, values }: Levels): Parabola {
  const mean = means[j]!;
  const deviation = deviations[j]!;
  const h = step / (2 * deviation);
  const logHeight = Math.log((2 * h) / ROOT_TWO_PI);
  // A limit that is NaN trusts nothing.
  const smooth = Math.sqrt(Math.sqrt(180 * TOLERANCE) / (h * h) - 2);
  const rough = Math.min(smooth, uncancelledUpTo(logHeight, ROUGH_TOLERANCE));
  const low = mean + deviation * Math.max(-smooth, LOWEST_Z);
  const high = mean + deviation * Math.min(smooth, uncancelledUpTo(logHeight, CANCELLATION));
  const farthest = Math.max(
    mean - Math.max(low, values[0]!),
    Math.min(high, values[values.length - 1]!) - mean,
  );
  const remainder = h * h * ((farthest / deviation) ** 2 + 2);
  return {
    mean,
    deviation,
    peak: logHeight - (h * h) / 6,
    bend: (0.5 - (h * h) / 6) / (deviation * deviation),
    low,
    high,
    roughHigh: mean + deviation * rough,
    error: MARGIN * ((remainder * remainder) / 180 + CANCELLATION),
  };
}

export const heightAt = ({ peak, bend, mean }: Parabola, value: number): number =>
  peak - bend * (value - mean) * (value - mean);

export const trusts = ({ low, high }: Parabola, value: number): boolean => low <= value && value <= high;
