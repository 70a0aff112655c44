import { dot, indicesWhere, sum, take } from "../math/vector.js";
import { areaUnder, ratio, recounted, tieGroups, type Outcomes, type TieGroups } from "./tie-groups.js";

export type EffortMeasures = Readonly<Record<"popt" | "recallAt20" | "openedAt20", number | null>>;

/** Shares, from 0 to 1, of the lines read, the modules opened and the defective modules found. */
export type EffortPoint = { readonly lines: number; readonly modules: number; readonly defects: number };

/** What reading the top `share` of function lines would have caught. Each figure is from 0 to 1. */
export type Caught = {
  readonly share: number;
  /** The later fixes that touch at least one function that was read. Null when there were none. */
  readonly fixes: number | null;
  /** The later pairs of a fix and a function that it touches. */
  readonly touches: number | null;
};

export type OrderResult = {
  /** "model", "random", "size", "hotspot", "bugspots" or "recent edits". */
  readonly order: string;
  /** At 5, 10 and 20% of lines. */
  readonly caught: readonly Caught[];
  /** At each whole percent of lines, from 0 to 100. */
  readonly curve: readonly Caught[];
  /** The top 20 functions: their lines, and the share of them that was fixed later. */
  readonly top: { readonly lines: number; readonly fixed: number };
};

const REVIEWED_SHARE = 0.2;
const REPORTED_PERCENTS = [5, 10, 20];
const TOP = 20;

/** The share of a tie that a budget reaches. Ties are read in a random order, so it is each of its rows' chance. */
function shareRead(totals: Float64Array, group: number, budget: number): number {
  return Math.min(Math.max((budget - totals[group - 1]!) / (totals[group]! - totals[group - 1]!), 0), 1);
}

/** Where a reviewer stands after a share of all lines, interpolated inside a module or a tie. */
function effortAt({ rows, defects, lines }: TieGroups, share: number): EffortPoint {
  const budget = share * lines.at(-1)!;
  let before = 0;
  let after = lines.length - 1;
  while (after - before > 1) {
    const middle = (before + after) >> 1;
    if (lines[middle]! < budget) before = middle;
    else after = middle;
  }
  const into = shareRead(lines, after, budget);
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

/** The same two measures, where a module with three bugs counts three times. */
export type BugMeasures = Readonly<Record<"bugPopt" | "bugRecallAt20", number | null>>;

/** The best order reads the modules with the most bugs per line first (Mende and Koschke, 2009). */
function bestBugArea(bugs: Float64Array, efforts: Float64Array, allLines: number): number {
  const rows = indicesWhere(bugs.length, (i) => bugs[i]! > 0);
  const [found, read] = [take(bugs, rows), take(efforts, rows)];
  const { lines, defects } = tieGroups(
    found,
    found.map((own, i) => own / read[i]!),
    read,
  );
  return areaUnder(lines, defects) + (allLines - lines.at(-1)!) * defects.at(-1)!;
}

export function bugMeasuresOf(
  order: TieGroups,
  bugs: Float64Array,
  efforts: Float64Array | null,
): BugMeasures {
  if (!efforts || sum(bugs) === 0) return { bugPopt: null, bugRecallAt20: null };
  const read = recounted(order, bugs);
  const [allLines, allBugs] = [read.lines.at(-1)!, read.defects.at(-1)!];
  const model = areaUnder(read.lines, read.defects) / (allLines * allBugs);
  const best = bestBugArea(bugs, efforts, allLines) / (allLines * allBugs);
  return {
    bugPopt: ratio(model - (1 - best), 2 * best - 1),
    bugRecallAt20: effortAt(read, REVIEWED_SHARE).defects,
  };
}

/** Defects found against lines read, at `steps` + 1 even points. Empty when no row is defective. */
export function effortCurveOf(groups: TieGroups, steps: number = 100): EffortPoint[] {
  if (groups.defects.at(-1) === 0) return [];
  const points: EffortPoint[] = [];
  for (let step = 0; step <= steps; step++) points.push(effortAt(groups, step / steps));
  return points;
}

/** How much of the later fixing an order would have found. A fix is caught once any of its functions is read. */
export function judgeOrder(
  order: string,
  scores: ArrayLike<number>,
  lines: readonly number[],
  laterFixes: readonly (readonly number[])[],
): OrderResult {
  const groups = tieGroups(
    laterFixes.map((fixes) => fixes.length),
    scores,
    lines,
  );
  const fixed = laterFixes.flatMap((fixes, i) => (fixes.length > 0 ? [i] : []));
  const curve = Array.from({ length: 101 }, (_, percent): Caught => {
    const share = percent / 100;
    if (fixed.length === 0) return { share, fixes: null, touches: null };
    const missed = new Map<number, number>();
    for (const i of fixed) {
      const chance = shareRead(groups.lines, groups.groupOf[i]!, share * groups.lines.at(-1)!);
      for (const fix of laterFixes[i]!) missed.set(fix, (missed.get(fix) ?? 1) * (1 - chance));
    }
    return {
      share,
      fixes: 1 - sum([...missed.values()]) / missed.size,
      touches: effortAt(groups, share).defects,
    };
  });
  const inTop = Array.from(groups.groupOf, (group) => shareRead(groups.rows, group, TOP));
  return {
    order,
    caught: REPORTED_PERCENTS.map((percent) => curve[percent]!),
    curve,
    top: { lines: dot(inTop, lines), fixed: sum(fixed.map((i) => inTop[i]!)) / sum(inTop) },
  };
}
