import { ascendingOrder } from "./sort-order.js";
import { sum } from "./vector.js";

/** In bits, of the distribution with these counts. */
export function entropy(counts: ArrayLike<number>): number {
  const total = sum(counts);
  let bits = 0;
  for (let i = 0; i < counts.length; i++) {
    if (counts[i]! > 0) bits -= (counts[i]! / total) * Math.log2(counts[i]! / total);
  }
  return bits;
}

/** H(a) + H(b) − H(a, b), in bits, for two lists of whole numbers below `levels`. */
export function mutualInformation(a: Uint8Array, b: Uint8Array, levels: number): number {
  const [ofA, ofB, joint] = [new Int32Array(levels), new Int32Array(levels), new Int32Array(levels ** 2)];
  for (let i = 0; i < a.length; i++) joint[a[i]! * levels + b[i]!]!++;
  joint.forEach((count, cell) => {
    ofA[Math.floor(cell / levels)]! += count;
    ofB[cell % levels]! += count;
  });
  return entropy(ofA) + entropy(ofB) - entropy(joint);
}

/** The distinct values upwards. `rows[v]` and `defects[v]` count those below value v, and end with the totals. */
type Tally = Readonly<Record<"values" | "rows" | "defects", readonly number[]>>;

type Stretch = Readonly<Record<"rows" | "bits" | "classes", number>>;

function tally(column: Float64Array, y: Uint8Array): Tally {
  const [values, rows, defects]: [number[], number[], number[]] = [[], [], []];
  const order = ascendingOrder(column);
  let seen = 0;
  for (let at = 0; at < order.length; seen += y[order[at++]!]!) {
    if (at > 0 && column[order[at]!] === column[order[at - 1]!]) continue;
    values.push(column[order[at]!]!);
    rows.push(at);
    defects.push(seen);
  }
  return { values, rows: [...rows, order.length], defects: [...defects, seen] };
}

function stretch(counts: Tally, from: number, to: number): Stretch {
  const rows = counts.rows[to]! - counts.rows[from]!;
  const defects = counts.defects[to]! - counts.defects[from]!;
  return { rows, bits: entropy([defects, rows - defects]), classes: defects % rows === 0 ? 1 : 2 };
}

function cutsWithin(counts: Tally, from: number, to: number): number[] {
  const whole = stretch(counts, from, to);
  let [best, bestGain] = [-1, 0];
  for (let cut = from + 1; cut < to; cut++) {
    const left = stretch(counts, from, cut);
    const right = stretch(counts, cut, to);
    const gain = whole.bits - (left.rows * left.bits + right.rows * right.bits) / whole.rows;
    if (gain > bestGain) [best, bestGain] = [cut, gain];
  }
  if (best < 0) return [];
  const cost = ({ classes, bits }: Stretch): number => classes * bits;
  const sides = cost(stretch(counts, from, best)) + cost(stretch(counts, best, to));
  const delta = Math.log2(3 ** whole.classes - 2) - cost(whole) + sides;
  if (bestGain <= (Math.log2(whole.rows - 1) + delta) / whole.rows) return [];
  const middle = (counts.values[best - 1]! + counts.values[best]!) / 2;
  return [...cutsWithin(counts, from, best), middle, ...cutsWithin(counts, best, to)];
}

/**
 * The cut points of Fayyad and Irani (1993), upwards. A stretch S of n rows and k classes is cut where the
 * labels' entropy falls most, and so are its two sides, for as long as
 *
 *     gain > (log₂(n − 1) + log₂(3ᵏ − 2) − k H(S) + k₁ H(S₁) + k₂ H(S₂)) / n
 *
 * @example
 * entropyCuts([1, 2, 3, 4], [0, 0, 1, 1]); // [2.5]
 */
export function entropyCuts(column: Float64Array, y: Uint8Array): number[] {
  const counts = tally(column, y);
  return cutsWithin(counts, 0, counts.values.length);
}

/** Quinlan's gain ratio of a column, once `entropyCuts` has cut it: what it tells of the labels, over its own entropy. */
export function gainRatio(column: Float64Array, y: Uint8Array): number {
  const cuts = entropyCuts(column, y);
  if (cuts.length === 0) return 0;
  const [bins, joint] = [new Int32Array(cuts.length + 1), new Int32Array(2 * cuts.length + 2)];
  column.forEach((value, i) => {
    const bin = cuts.findLastIndex((cut) => value > cut) + 1;
    bins[bin]!++;
    joint[2 * bin + y[i]!]!++;
  });
  return (entropy(bins) + entropy([sum(y), y.length - sum(y)]) - entropy(joint)) / entropy(bins);
}
