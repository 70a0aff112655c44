import { FIRST_DEFECTIVE, fitBayes, formGroups, groupWeights, reweigh, switchGroups } from "./groups.js";
import type { Bayes } from "./model.js";
import { classify } from "./signs.js";
import type { BayesTable } from "./table.js";

export type Boosting = {
  /** p1 to p8 of Ryu and Baik, section 4.5. */
  readonly costs: readonly number[];
  readonly rounds: number;
  readonly lambda: number;
};

/** A table's training rows: the first group of each, and its first weight. */
export type BoostRows = { readonly groupOf: Uint8Array; readonly weights: Float64Array };

export type Round = { readonly alpha: number; readonly model: Bayes };

// A row's group is the sum of these, and FIRST_DEFECTIVE for a defective row.
const WRONG = 1;
const SIMILAR = 2;

export function firstGroups(y: Uint8Array, similar: (row: number) => boolean): Uint8Array {
  return y.map((label, row) => label * FIRST_DEFECTIVE + (similar(row) ? SIMILAR : 0));
}

/** Table 2: a round multiplies a row's weight by exp(α · this). The cost c is 1 if defective, else p1. */
function adjustment([p1, p2, p3, p4, p5, p6, p7, p8]: readonly number[], group: number): number {
  const c = group >= FIRST_DEFECTIVE ? 1 : p1!;
  if (group & SIMILAR) return group & WRONG ? p4! * c : -(p3! - p2! * c);
  return group & WRONG ? p7! * c - p8! : -(p6! - p5! * c);
}

/** Every training row starts out as called right, so a row is wrong after an odd number of changes. */
function startCalls({ calls }: BayesTable, groupOf: Uint8Array): void {
  calls.fill(1);
  for (let row = 0; row < groupOf.length; row++) if (groupOf[row]! < FIRST_DEFECTIVE) calls[row] = -1;
}

function addVotes({ calls }: BayesTable, votes: Float64Array, alpha: number): void {
  const first = calls.length - votes.length;
  for (let i = 0; i < votes.length; i++) votes[i]! += alpha * calls[first + i]!;
}

/** TCSBoost's loop. `votes` holds Σ α h, with h = ±1, for the table's rows after the training rows. */
export function boost(
  table: BayesTable,
  { groupOf, weights }: BoostRows,
  { costs, rounds, lambda }: Boosting,
): { rounds: Round[]; votes: Float64Array } {
  const groups = formGroups(table, groupOf, weights);
  startCalls(table, groupOf);
  const votes = new Float64Array(table.rows - groupOf.length);
  const kept: Round[] = [];
  const adjustments = Array.from(groups.scales, (_, group) => adjustment(costs, group));
  reweigh(groups, () => 1);
  while (kept.length < rounds) {
    const model = fitBayes(groups);
    switchGroups(groups, classify(table, model));
    const wrong = groupWeights(groups).reduce((total, weight, group) => total + (group & WRONG) * weight, 0);
    const error = Math.max(wrong / groupOf.length, 1e-10);
    // A round no better than chance ends the loop, and counts only if there is no other.
    const useless = !(error < 0.5);
    if (useless && kept.length > 0) break;
    const alpha = useless ? 1 : lambda * Math.log((1 - error) / error);
    kept.push({ alpha, model });
    addVotes(table, votes, alpha);
    if (useless) break;
    reweigh(groups, (group) => Math.exp(alpha * adjustments[group]!));
  }
  return { rounds: kept, votes };
}
