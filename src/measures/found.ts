import { tieGroups, type Outcomes } from "./tie-groups.js";

/** Shares, from 0 to 1, of the modules reviewed and of the defective ones found. */
export type FoundPoint = { readonly modules: number; readonly defects: number };

/** The modules in a whole percent of a ranking, rounded up. */
export const modulesIn = (percent: number, all: number): number => Math.ceil((percent * all) / 100);

/**
 * What each whole percent of the modules holds, from 0 to 100. A tie is read in a random order.
 * Empty when no row is defective.
 *
 * @example
 * foundCurve([1, 1, 0, 0], [3, 2, 2, 1])[50]; // { modules: 0.5, defects: 0.75 }
 */
export function foundCurve(y: Outcomes, scores: ArrayLike<number>): FoundPoint[] {
  const { rows, defects } = tieGroups(y, scores);
  if (defects.at(-1) === 0) return [];
  let group = 1;
  return Array.from({ length: 101 }, (_, percent) => {
    const read = modulesIn(percent, y.length);
    while (rows[group]! < read) group++;
    const into = (read - rows[group - 1]!) / (rows[group]! - rows[group - 1]!);
    const found = defects[group - 1]! + into * (defects[group]! - defects[group - 1]!);
    return { modules: read / y.length, defects: found / defects.at(-1)! };
  });
}
