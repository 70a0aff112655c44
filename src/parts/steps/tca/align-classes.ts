import { classRows } from "../../contracts/data.js";
import { fitLogistic, linearScores } from "../../../math/logistic.js";
import { sliceRows, takeRows, transpose, type Matrix } from "../../../math/matrix.js";
import { multiplyTransposed } from "../../../math/multiply.js";
import { withNeighbours } from "../../../math/neighbours.js";
import { dot, indicesWhere, mean, range, sum } from "../../../math/vector.js";
import { transferComponents } from "./components.js";
import type { KernelSpace } from "./projection.js";

/** The label of a target landmark whose class has to be guessed. */
export const UNKNOWN = 2;

export type Alignment = {
  readonly k: number;
  readonly mu: number;
  readonly passes: number;
  /** The classes' share of the discrepancy, from 0 to 1. "auto" estimates it afresh in each pass. */
  readonly balance: number | "auto";
  /** Scales the target's side of each class by the ratio of that class's shares of the two sides. */
  readonly weighted: boolean;
};

export type Aligned = {
  /** One row for each component, with a weight for each landmark. */
  readonly components: Matrix;
  readonly passes: number;
  /** That of the last pass. */
  readonly balance: number;
  /** The landmarks' labels, given or guessed, that the last pass aligned. */
  readonly labels: Uint8Array;
};

/** Some landmarks, in order: the first `sources` of them are the source's. */
type Group = { readonly rows: Int32Array; readonly sources: number };

/** The classes that both sides have. */
function sharedClasses(labels: Uint8Array, sources: number): Group[] {
  return [0, 1]
    .map((label) => classRows(labels, label))
    .map((rows) => ({ rows, sources: rows.filter((row) => row < sources).length }))
    .filter((group) => group.sources > 0 && group.sources < group.rows.length);
}

/** 1 / nₛ on the group's source rows and −1 / nₜ on its target rows; `weighted` multiplies that by Pₜ / Pₛ. */
function contrastOf({ rows, sources }: Group, all: Group, weighted: boolean): Float64Array {
  const targets = rows.length - sources;
  const ratio = weighted ? targets / (all.rows.length - all.sources) / (sources / all.sources) : 1;
  const contrast = new Float64Array(all.rows.length);
  rows.forEach((row, i) => (contrast[row] = i < sources ? 1 / sources : -ratio / targets));
  return contrast;
}

/** The proxy A-distance, 2 (1 − 2ε), where ε is a linear model's balanced error in telling the sides apart. */
function proxyDistance(x: Matrix, { rows, sources }: Group): number {
  const own = takeRows(x, rows);
  const y = new Uint8Array(rows.length).fill(1, sources);
  const weights = new Float64Array(rows.length)
    .fill(0.5 / sources)
    .fill(0.5 / (rows.length - sources), sources);
  const scores = linearScores(fitLogistic({ x: own, y, weights, penalty: 0.05 }), own);
  const error = sum(weights.filter((_, i) => Number(scores[i]! > 0) !== y[i]));
  return Math.max(0, 2 * (1 - 2 * error));
}

/** Scales the contrasts so that Σ e eᵀ is Σ share · e eᵀ of the given ones, divided by its Frobenius norm. */
function blend(contrasts: readonly Float64Array[], shares: readonly number[]): Float64Array[] {
  const scaled = contrasts.map((contrast, i) => contrast.map((value) => value * Math.sqrt(shares[i]!)));
  const norm = Math.hypot(...scaled.flatMap((a) => scaled.map((b) => dot(a, b))));
  return scaled.map((contrast) => contrast.map((value) => value / Math.sqrt(norm)));
}

/** Gives each unknown landmark the label of its nearest labelled one. */
function guessLabels(z: Matrix, given: Uint8Array): Uint8Array {
  const labelled = indicesWhere(given.length, (i) => given[i] !== UNKNOWN);
  const unknown = classRows(given, UNKNOWN);
  const nearest = withNeighbours(takeRows(z, labelled), ({ ofPoints }) => ofPoints(takeRows(z, unknown), 1));
  const labels = given.slice();
  unknown.forEach((row, i) => (labels[row] = given[labelled[nearest.rows[i]!]!]!));
  return labels;
}

/**
 * Pan's eigenproblem with L = (1 − b) M₀ + b Σ M_c, where M₀ contrasts the two sides and M_c their rows of
 * class c. The first pass has only M₀. Each later one uses the labels guessed from the pass before, until
 * they stay the same. As in Wang's code for BDA, L is normalised, a guess is the nearest neighbour's label,
 * and an estimated b is d / (d + d₀), for the mean A-distance d within the classes and d₀ between the sides.
 *
 * All passes share one basis. It lacks the class contrasts, but what it misses of them the kernel all but erases.
 */
export function alignClasses(
  { landmarks, contrast, basis }: KernelSpace,
  given: Uint8Array,
  { k, mu, passes, balance, weighted }: Alignment,
): Aligned {
  const all = { rows: range(given.length), sources: landmarks.sourceRows.length };
  const spanned = sliceRows(basis.vectors, 0, basis.images.rows);
  // K Q, so that the landmarks' Z = K W needs no kernel.
  const images = multiplyTransposed(transpose(basis.vectors), basis.images);
  const solve = (contrasts: readonly Float64Array[], shares: readonly number[]): Matrix =>
    transferComponents(basis, blend(contrasts, shares), "pan", mu)(k).vectors;
  let apart: number | undefined;
  const estimate = (classes: readonly Group[]): number => {
    const within = mean(classes.map((group) => proxyDistance(landmarks.x, group)));
    apart ??= proxyDistance(landmarks.x, all);
    return within > 0 ? within / (within + apart) : 0;
  };

  let last: Aligned = { components: solve([contrast], [1]), passes: 1, balance: 0, labels: given };
  while (last.passes < passes) {
    const labels = guessLabels(
      multiplyTransposed(images, multiplyTransposed(last.components, spanned)),
      given,
    );
    const classes = sharedClasses(labels, all.sources);
    const settled = last.passes > 1 && labels.every((label, i) => label === last.labels[i]);
    if (settled || classes.length === 0) break;
    const share = balance === "auto" ? estimate(classes) : balance;
    const components = solve(
      [contrast, ...classes.map((group) => contrastOf(group, all, weighted))],
      [1 - share, ...classes.map(() => share)],
    );
    last = { components, passes: last.passes + 1, balance: share, labels };
  }
  return last;
}
