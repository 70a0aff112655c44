import { areaUnder, effortsOf, ratio, tieGroups, type Outcomes, type TieGroups } from "./tie-groups.js";

export type EffortMeasures = Readonly<Record<"popt" | "recallAt20" | "openedAt20", number | null>>;

/** Shares, from 0 to 1, of the lines read, the modules opened and the defective modules found. */
export type EffortPoint = { readonly lines: number; readonly modules: number; readonly defects: number };

const REVIEWED_SHARE = 0.2;

/** Where a reviewer stands after a share of all lines, interpolated inside a module or a tie. */
export function effortAt({ rows, defects, lines }: TieGroups, share: number): EffortPoint {
  const budget = share * lines.at(-1)!;
  let before = 0;
  let after = lines.length - 1;
  while (after - before > 1) {
    const middle = (before + after) >> 1;
    if (lines[middle]! < budget) before = middle;
    else after = middle;
  }
  const into = (budget - lines[before]!) / (lines[after]! - lines[before]!);
  const reached = (totals: Float64Array): number =>
    (totals[before]! + into * (totals[after]! - totals[before]!)) / totals.at(-1)!;
  return { lines: share, modules: reached(rows), defects: reached(defects) };
}

/** The area under the best curve, which reads the defective modules first, from the smallest. */
function bestArea(y: Outcomes, size: ArrayLike<number>, allLines: number, allDefects: number): number {
  const efforts = new Float64Array(allDefects);
  for (let i = 0, found = 0; i < y.length; i++) if (y[i]) efforts[found++] = size[i]!;
  efforts.sort();
  let missed = 0;
  for (let found = 0; found < allDefects; found++) missed += efforts[found]! * (allDefects - found - 0.5);
  return 1 - missed / (allLines * allDefects);
}

/** Popt = 1 − (best − model) / (best − worst). The worst order reverses the best, so its area is 1 − best. */
export function effortMeasuresOf(
  groups: TieGroups,
  y: Outcomes,
  size: ArrayLike<number> | null,
): EffortMeasures {
  const [allLines, allDefects] = [groups.lines.at(-1)!, groups.defects.at(-1)!];
  if (!size || y.length === 0) return { popt: null, recallAt20: null, openedAt20: null };
  const { modules, defects } = effortAt(groups, REVIEWED_SHARE);
  if (allDefects === 0) return { popt: null, recallAt20: null, openedAt20: modules };
  const best = bestArea(y, size, allLines, allDefects);
  const model = areaUnder(groups.lines, groups.defects) / (allLines * allDefects);
  return { popt: ratio(model - (1 - best), 2 * best - 1), recallAt20: defects, openedAt20: modules };
}

/** Defects found against lines read, at `steps` + 1 even points. Empty when no row is defective. */
export function effortCurve(
  y: Outcomes,
  scores: ArrayLike<number>,
  size: ArrayLike<number>,
  steps: number = 100,
): EffortPoint[] {
  return effortCurveOf(tieGroups(y, scores, effortsOf(size)), steps);
}

export function effortCurveOf(groups: TieGroups, steps: number = 100): EffortPoint[] {
  if (groups.defects.at(-1) === 0) return [];
  const points: EffortPoint[] = [];
  for (let step = 0; step <= steps; step++) points.push(effortAt(groups, step / steps));
  return points;
}

/** Score per line: the order in which to spend a budget of lines. Scores must not be negative. */
export function perLine(scores: ArrayLike<number>, efforts: ArrayLike<number>): Float64Array {
  const density = new Float64Array(scores.length);
  for (let i = 0; i < density.length; i++) density[i] = scores[i]! / efforts[i]!;
  return density;
}
