import { countUpTo } from "../../math/vector.js";
import { YEAR } from "../../repository/commit.js";

/** Commits come nearly in the order of their times, so this moves few. */
function insertInOrder(times: number[], time: number): void {
  times.splice(countUpTo(times, time), 0, time);
}

/**
 * One author's commits, and the three measures of experience of Kamei et al. (2013). They go by time, since a branch is
 * placed after the commits that were made on the main line while it was open.
 */
export class Experience {
  private readonly times: number[] = [];
  /** The same, for each set of subsystems that some commit changed. */
  private readonly byReach = new Map<string, { subsystems: readonly string[]; times: number[] }>();

  add(time: number, subsystems: readonly string[]): void {
    const key = JSON.stringify(subsystems.toSorted());
    if (!this.byReach.has(key)) this.byReach.set(key, { subsystems, times: [] });
    insertInOrder(this.byReach.get(key)!.times, time);
    insertInOrder(this.times, time);
  }

  /** The commits up to a time: all, each weighted by 1 / (1 + its age in whole years), and those in these subsystems. */
  at(time: number, subsystems: readonly string[]): { exp: number; rexp: number; sexp: number } {
    const exp = countUpTo(this.times, time);
    let rexp = 0;
    for (let left = exp; left > 0;) {
      const years = 1 + Math.floor((time - this.times[left - 1]!) / YEAR);
      const older = countUpTo(this.times, time - years * YEAR);
      rexp += (left - older) / years;
      left = older;
    }
    let sexp = 0;
    for (const reach of this.byReach.values())
      if (reach.subsystems.some((name) => subsystems.includes(name))) sexp += countUpTo(reach.times, time);
    return { exp, rexp, sexp };
  }
}
