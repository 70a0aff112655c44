import { count } from "../base/text.js";
import { randomIndices, seededRandom } from "../math/random.js";
import { quantile, sum, take } from "../math/vector.js";
import { judgeRanking } from "../measures/judge.js";
import { auc } from "../measures/order.js";
import type { Exclusion } from "../repository/exclusion.js";
import type { Interval } from "../statistics/describe.js";
import { ENOUGH_FIXES, type Trust } from "./verdict.js";

/** How one order of commits did. Each figure is null without both culprits and other commits. */
export type CommitOrder = {
  /** "model" or "lines added". */
  readonly order: string;
  readonly auc: number | null;
  readonly averagePrecision: number | null;
  /** The share of the culprits that lie in the first fifth of the commits. */
  readonly culpritsAt20: number | null;
  /** The share of the culprits found, for each hundredth of the commits. */
  readonly curve: readonly number[];
};

export type CommitBacktestResult = {
  readonly kind: "backtest-commits";
  readonly repository: string;
  /** The dates of the first and the last commit that was ranked, and of the latest one read, as YYYY-MM-DD. */
  readonly from: string;
  readonly date: string;
  readonly until: string;
  readonly days: number;
  readonly method: string;
  readonly model: string;
  readonly commits: number;
  /** The commits that a later fix blames, and those fixes. */
  readonly culprits: number;
  readonly fixes: number;
  /** False when there were too few culprits to tell the orders apart. */
  readonly conclusive: boolean;
  readonly verdict: Trust;
  /** The model's AUC less that of lines added, with its 95% interval. Null unless it is conclusive. */
  readonly difference: (Interval & { readonly auc: number }) | null;
  /** The model, then lines added. */
  readonly orders: readonly CommitOrder[];
  readonly excluded: readonly Exclusion[];
  readonly notes: readonly string[];
};

type Judgement = Pick<CommitBacktestResult, "conclusive" | "verdict" | "difference" | "orders">;

const RESAMPLES = 1000;

function judgeCommitOrder(order: string, y: Uint8Array, scores: Float64Array): CommitOrder {
  // With equal efforts, a share of the lines is a share of the commits.
  const efforts = new Float64Array(y.length).fill(1);
  const { measures, effortCurve } = judgeRanking(y, { scores, flagged: new Uint8Array(y.length), efforts });
  const curve = effortCurve.map(({ defects }) => defects);
  const { auc, averagePrecision } = measures;
  return { order, auc, averagePrecision, culpritsAt20: curve[20] ?? null, curve };
}

function intervalOf(values: readonly number[]): Interval {
  return { low: quantile(values, 0.025), high: quantile(values, 0.975) };
}

/** Bootstrap intervals of the model's AUC, and of its lead. Both orders are judged on the same draws of commits. */
function resample(y: Uint8Array, model: Float64Array, lines: Float64Array): Record<"own" | "lead", Interval> {
  const random = seededRandom("commits");
  const draws = Array.from({ length: RESAMPLES }, () => {
    const rows = randomIndices(y.length, y.length, random);
    return [model, lines].map((scores) => auc(take(y, rows), take(scores, rows)) ?? 0.5);
  });
  return {
    own: intervalOf(draws.map(([own]) => own!)),
    lead: intervalOf(draws.map(([own, other]) => own! - other!)),
  };
}

function trustIn({ own, lead }: Record<"own" | "lead", Interval>): Trust {
  if (lead.high < 0)
    return {
      answer: "no",
      text: "Do not rely on the score here: lines added alone ranks these commits better.",
    };
  if (own.low <= 0.5)
    return {
      answer: "no",
      text: "Do not rely on the score here: it does not rank these commits clearly better than chance.",
    };
  return lead.low > 0
    ? { answer: "yes", text: "Trust the score here: it ranks these commits better than lines added alone." }
    : {
        answer: "partly",
        text: "The score beats chance here, but says no more than a commit's lines added.",
      };
}

/** Sets a model's scores beside lines added. `y` is 1 for a commit that a later fix blames. */
export function judgeCommits(y: Uint8Array, model: Float64Array, lines: Float64Array): Judgement {
  const orders = [judgeCommitOrder("model", y, model), judgeCommitOrder("lines added", y, lines)];
  const [culprits, others] = [sum(y), y.length - sum(y)];
  if (Math.min(culprits, others) < ENOUGH_FIXES) {
    const text =
      `It is too early to say whether to trust the score here: it takes about ${ENOUGH_FIXES} commits of each kind, ` +
      `and later fixes blame ${culprits} of ${count(y.length, "commit")}.`;
    return { conclusive: false, verdict: { answer: "unknown", text }, difference: null, orders };
  }
  const intervals = resample(y, model, lines);
  const difference = { auc: orders[0]!.auc! - orders[1]!.auc!, ...intervals.lead };
  return { conclusive: true, verdict: trustIn(intervals), difference, orders };
}
