import { range } from "../../../math/vector.js";
import type { Bayes, Normals } from "./model.js";
import { MOST_GROUPS, type BayesTable } from "./table.js";

/** Groups from this one on hold defective rows. */
export const FIRST_DEFECTIVE: number = MOST_GROUPS / 2;

/**
 * Weighted training rows in a few groups, with each group's sums. A row's weight is its base times its group's
 * scale, so reweighting a whole group is one product, and only a row that changes group touches the sums.
 */
export type Groups = {
  readonly table: BayesTable;
  readonly scales: Float64Array;
  /** Each group's sum of bases. */
  readonly totals: Float64Array;
  /** The bases that have left each group since its sums were fresh. Their rounding stays behind. */
  readonly departed: Float64Array;
};

/** Sums the first `count` listed rows by group: their moments into `into`, and their bases into the result. */
function sumListed(table: BayesTable, count: number, into: Float64Array): Float64Array {
  const { cells, width, listed, bases, groupOf, kernels } = table;
  const moments = into.fill(0);
  kernels.addMoments({ x: cells, width, listed, count, weights: bases, groups: groupOf, moments });
  const totals = new Float64Array(MOST_GROUPS);
  for (let i = 0; i < count; i++) totals[groupOf[listed[i]!]!]! += bases[listed[i]!]!;
  return totals;
}

function sumAfresh({ table, totals, departed }: Groups): void {
  table.listed.set(range(table.bases.length));
  totals.set(sumListed(table, table.bases.length, table.moments));
  departed.fill(0);
}

/** The table holds the rows' state, so it serves one set of groups at a time. */
export function formGroups(table: BayesTable, groupOf: Uint8Array, weights: Float64Array): Groups {
  table.groupOf.set(groupOf);
  table.bases.set(weights);
  const groups = {
    table,
    scales: new Float64Array(MOST_GROUPS).fill(1),
    totals: new Float64Array(MOST_GROUPS),
    departed: new Float64Array(MOST_GROUPS),
  };
  sumAfresh(groups);
  return groups;
}

/** Moves the first `count` listed rows, at the same weight, to the group whose number differs in the last bit. */
export function switchGroups(groups: Groups, count: number): void {
  const { table, scales, totals, departed } = groups;
  const { width, listed, bases, groupOf, moments, leaving } = table;
  const moved = sumListed(table, count, leaving);
  for (let from = 0; from < MOST_GROUPS; from++) {
    const to = from ^ 1;
    const ratio = scales[from]! / scales[to]!;
    departed[from]! += moved[from]!;
    totals[from]! -= moved[from]!;
    totals[to]! += ratio * moved[from]!;
    for (let j = 0; j < 2 * width; j++) {
      moments[2 * from * width + j]! -= leaving[2 * from * width + j]!;
      moments[2 * to * width + j]! += ratio * leaving[2 * from * width + j]!;
    }
  }
  for (let i = 0; i < count; i++) {
    const row = listed[i]!;
    const from = groupOf[row]!;
    bases[row]! *= scales[from]! / scales[from ^ 1]!;
    groupOf[row] = from ^ 1;
  }
  // Sums that are mostly a difference have lost their digits.
  if (totals.some((total, group) => total < 1e-6 * departed[group]!)) sumAfresh(groups);
}

export function groupWeights({ totals, scales }: Groups): number[] {
  const weights: number[] = [];
  for (let group = 0; group < MOST_GROUPS; group++) weights.push(totals[group]! * scales[group]!);
  return weights;
}

/** Multiplies each group's weight by its factor, and then all by the same, to sum to the number of rows. */
export function reweigh(groups: Groups, factorOf: (group: number) => number): void {
  const { scales, totals, table } = groups;
  const weights = groupWeights(groups).map((weight, group) => weight * factorOf(group));
  const norm = table.bases.length / weights.reduce((total, weight) => total + weight);
  for (let group = 0; group < MOST_GROUPS; group++) {
    // A scale of 0 could not be divided by when a row moves in.
    scales[group] = totals[group]! > 0 ? Math.max((weights[group]! * norm) / totals[group]!, 1e-150) : 1;
  }
}

function fitClass({ table, scales, totals }: Groups, first: number): { weight: number; normals: Normals } {
  const { columns, origins, moments, width } = table;
  let weight = 0;
  for (let group = first; group < first + FIRST_DEFECTIVE; group++) weight += scales[group]! * totals[group]!;
  const means: number[] = [];
  const deviations: number[] = [];
  for (let j = 0; j < columns.length; j++) {
    let mean = 0;
    let square = 0;
    for (let group = first; group < first + FIRST_DEFECTIVE; group++) {
      mean += (scales[group]! * moments[2 * group * width + j]!) / weight;
      square += (scales[group]! * moments[(2 * group + 1) * width + j]!) / weight;
    }
    means.push(origins[j]! + mean);
    deviations.push(Math.max(Math.sqrt(Math.abs(square - mean * mean)), columns[j]!.step / 6));
  }
  return { weight, normals: { means, deviations } };
}

/** Weka's estimates: weighted means, population deviations of at least δ / 6, and priors of weight + 1. */
export function fitBayes(groups: Groups): Bayes {
  const [clean, defective] = [fitClass(groups, 0), fitClass(groups, FIRST_DEFECTIVE)];
  // A class with no weight borrows the other's distributions, which leaves the priors to decide.
  return {
    priorLogOdds: Math.log((defective.weight + 1) / (clean.weight + 1)),
    clean: (clean.weight > 0 ? clean : defective).normals,
    defective: (defective.weight > 0 ? defective : clean).normals,
  };
}
