import { judgeOrder, type OrderResult } from "../measures/effort.js";
import type { Ordering } from "../methods/order.js";
import type { Sample } from "../mining/sample.js";
import { BASELINES } from "./baselines.js";
import { orderByBaseline } from "./risk.js";

/** Judges each of an ordering's two orders by what it is for: a share of the lines, and the top of the list. */
export function judgeOrdering(
  name: string,
  { functions, laterFixes }: Sample,
  ordering: Ordering,
): OrderResult {
  const lines = functions.map((unit) => unit.lines);
  const judge = (priority: Ordering["priority"]): OrderResult =>
    judgeOrder(
      name,
      ordering.values.map((risk, i) => priority(risk, lines[i]!)),
      lines,
      laterFixes,
    );
  return { ...judge(ordering.priority), top: judge(ordering.prominence).top };
}

export const judgeBaselines = (sample: Sample): OrderResult[] =>
  BASELINES.map((recipe) => judgeOrdering(recipe.name, sample, orderByBaseline(recipe, sample)));
