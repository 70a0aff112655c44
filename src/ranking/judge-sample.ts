import { judgeOrder, type OrderResult } from "../measures/effort.js";
import type { Ordering } from "../methods/order.js";
import type { Sample } from "../mining/sample.js";
import { BASELINES } from "./baselines.js";

export function judgeModel({ functions, laterFixes }: Sample, risks: Ordering): OrderResult {
  const lines = functions.map((unit) => unit.lines);
  return judgeOrder(
    "model",
    risks.values.map((risk, i) => risks.priority(risk, lines[i]!)),
    lines,
    laterFixes,
  );
}

export function judgeBaselines({ functions, laterFixes }: Sample): OrderResult[] {
  const lines = functions.map((unit) => unit.lines);
  return Object.entries(BASELINES).map(([order, score]) =>
    judgeOrder(order, functions.map(score), lines, laterFixes),
  );
}
