import { descendingOrder } from "../math/sort-order.js";
import { dot, sum } from "../math/vector.js";
import type { Caught, OrderResult } from "./results.js";

type LaterFixes = readonly (readonly number[])[];

const REPORTED_PERCENTS = [5, 10, 20];
const TOP = 20;

/**
 * Gives, for any budget, the chance that a reviewer who goes down the order reads each function. Ties are
 * read in a random order, so all of a tie that straddles the budget have the same chance.
 */
function reviewer(
  scores: ArrayLike<number>,
  costs: readonly number[],
): (budget: number, i: number) => number {
  const order = descendingOrder(scores);
  const before = new Float64Array(order.length);
  const tied = new Float64Array(order.length);
  for (let first = 0, spent = 0; first < order.length;) {
    let [next, cost] = [first, 0];
    while (next < order.length && scores[order[next]!] === scores[order[first]!])
      cost += costs[order[next++]!]!;
    for (; first < next; first++) [before[order[first]!], tied[order[first]!]] = [spent, cost];
    spent += cost;
  }
  return (budget, i) => Math.min(Math.max((budget - before[i]!) / tied[i]!, 0), 1);
}

/** How much of the later fixing an order would have found. A fix is caught once any of its functions is read. */
export function judgeOrder(
  order: string,
  scores: ArrayLike<number>,
  lines: readonly number[],
  laterFixes: LaterFixes,
): OrderResult {
  const fixed = laterFixes.flatMap((fixes, i) => (fixes.length > 0 ? [i] : []));
  const allTouches = sum(laterFixes.map((fixes) => fixes.length));
  const allLines = sum(lines);
  const chanceOf = reviewer(scores, lines);

  const caughtAt = (share: number): Caught => {
    if (allTouches === 0) return { share, fixes: null, touches: null };
    const missed = new Map<number, number>();
    let touches = 0;
    for (const i of fixed) {
      const chance = chanceOf(share * allLines, i);
      touches += chance * laterFixes[i]!.length;
      for (const fix of laterFixes[i]!) missed.set(fix, (missed.get(fix) ?? 1) * (1 - chance));
    }
    return { share, fixes: 1 - sum([...missed.values()]) / missed.size, touches: touches / allTouches };
  };

  const curve = Array.from({ length: 101 }, (_, percent) => caughtAt(percent / 100));
  const byCount = reviewer(
    scores,
    lines.map(() => 1),
  );
  const inTop = lines.map((_, i) => byCount(TOP, i));
  return {
    order,
    caught: REPORTED_PERCENTS.map((percent) => curve[percent]!),
    curve,
    top: { lines: dot(inTop, lines), fixed: sum(fixed.map((i) => inTop[i]!)) / sum(inTop) },
  };
}
