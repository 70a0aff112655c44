import { longestRising } from "../../math/rising.js";
import { DAY, YEAR } from "../commit.js";

/** A clock that is behind by less than this was roughly right. */
const MOST_SKEW = 30 * DAY;

/** A clock that is behind by more than this was reset, however many commits it dated. */
const RESET = 3 * YEAR;

/**
 * For each date of a line of commits, oldest first: itself if it can be believed, or else the next that can.
 * The most dates are believed that never go back, lie between the bounds, and are not in the future.
 *
 * @example
 * latestDates([10, 20, 1, 30, 99], 0, 50); // [10, 20, 30, 30, 50]
 */
export function latestDates(times: readonly number[], earliest: number, latest: number): number[] {
  const most = Math.min(latest, Date.now() / 1000 + DAY);
  if (times.every((time, i) => time >= (times[i - 1] ?? earliest) && time <= most)) return [...times];
  // One late date may be wrong itself, so it takes two to show that a clock was reset.
  let [highest, second] = [-Infinity, -Infinity];
  const possible = [...times.keys()].filter((i) => {
    const time = times[i]!;
    if (time < earliest || time > most || time < second - RESET) return false;
    [highest, second] = [Math.max(highest, time), Math.max(second, Math.min(highest, time))];
    return true;
  });
  const believed = longestRising(possible.map((i) => times[i]!)).map((kept) => possible[kept]!);
  let next = 0;
  return times.map((_, i) => {
    if (believed[next]! < i) next++;
    return times[believed[next]!] ?? latest;
  });
}

/** A commit's date, or the nearest one that fits between its parents' latest and its own `latestDates`. */
export function settleDate(time: number, parents: number, latest: number): number {
  if (latest === Infinity) return parents === -Infinity ? time : parents;
  return time < parents && time > parents - MOST_SKEW ? parents : Math.max(latest, parents);
}

/** A rebase renews the committer's date and keeps the author's, which is believed if the two are near. */
export function ownDate(authored: number, committed: number): number {
  return authored <= committed && authored > committed - YEAR ? authored : committed;
}
