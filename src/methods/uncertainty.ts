import { classRows } from "../parts/contracts/data.js";
import { fitLogistic, sigmoid } from "../math/logistic.js";
import { sum, take } from "../math/vector.js";
import type { Verdict } from "../measures/uncertainty.js";
import type { HeldOut } from "./held-out.js";

/**
 * Platt (1999): a logistic curve through the held-out rows, with his targets (n₊ + 1) / (n₊ + 2) and
 * 1 / (n₋ + 2) in place of 1 and 0. A few rows say little about the slope, so it has a normal prior of mean 1
 * and deviation 0.5; a slope of 1 on standard ranks is an AUC near 0.75. It never turns the order round.
 */
export function calibrate({ ranks, y }: HeldOut, targetRanks: Float64Array): Float64Array {
  const defective = sum(y);
  const targets = Float64Array.from(y, (label) =>
    label ? (defective + 1) / (defective + 2) : 1 / (y.length - defective + 2),
  );
  const { coefficients, intercept } = fitLogistic({
    x: { rows: y.length, columns: 1, data: ranks },
    y: targets,
    weights: new Float64Array(y.length).fill(1),
    penalty: 2,
    prior: [1],
  });
  const slope = coefficients[0]!;
  return targetRanks.map((rank) => (slope > 0 ? sigmoid(intercept + slope * rank) : sum(targets) / y.length));
}

/** How many held-out rows of a class it takes before that class can be ruled out for any row. */
export function rowsNeeded(confidence: number): number {
  return Math.ceil(1 / (1 - confidence) - 1 - 1e-9);
}

/**
 * Per-class (Mondrian) conformal sets, Vovk (2012). A class is ruled out for a row that ranks beyond the
 * ⌊α (n + 1)⌋ least typical of that class's n held-out rows. With both or neither left, the row is unsure.
 */
export function conformalVerdicts(
  { ranks, y }: HeldOut,
  targetRanks: Float64Array,
  confidence: number,
): Verdict[] {
  const [clean, defective] = [0, 1].map((label) => take(ranks, classRows(y, label)).sort());
  const spared = ({ length }: Float64Array): number => Math.floor((1 - confidence) * (length + 1) + 1e-9);
  const lowestDefective = defective![spared(defective!) - 1] ?? -Infinity;
  const highestClean = clean![clean!.length - spared(clean!)] ?? Infinity;
  return Array.from(targetRanks, (rank) => {
    const [mayBeDefective, mayBeClean] = [rank >= lowestDefective, rank <= highestClean];
    if (mayBeDefective === mayBeClean) return "unsure";
    return mayBeDefective ? "defective" : "clean";
  });
}
