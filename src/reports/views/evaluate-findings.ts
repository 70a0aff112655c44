import { count, listNames } from "../../base/text.js";
import { SIGNIFICANCE } from "../../statistics/describe.js";
import type { Comparison, EvaluateResult, MethodSummary, Protocol } from "../../studies/evaluate-result.js";
import { showNumber } from "../cells.js";
import { present } from "../fields.js";
import { BASELINE, SMALLEST_FIRST, showP } from "./measure-fields.js";

/** A method's test against the baseline. A positive difference favours the method. */
export type AgainstSize = {
  readonly method: string;
  readonly difference: number;
  readonly wins: number;
  readonly losses: number;
  readonly holmP: number;
};

/** With fewer targets, a two-sided signed-rank test cannot fall below 0.05. */
const FEWEST_TARGETS = 6;

const WITH_LABELS = "so these figures cannot be set against those of a study without target labels";

const TRAINING: Record<Protocol, string> = {
  "leave-one-project-out":
    "Methods could learn from every other project, and from none of the target's labels.",
  pairs: "Methods could learn from one other project at a time, and from none of the target's labels.",
  "pairs-pooled": `Methods had one other project and the labels of the target's other folds, ${WITH_LABELS}.`,
  within: `Methods had the labels of the target's other folds and no other project, ${WITH_LABELS}.`,
  "next-release": "Methods could learn from the release before, and from none of the target's labels.",
  forward: `Methods had the labels of the target's earlier rows and no other project, ${WITH_LABELS}.`,
  bootstrap: `Methods had the labels of a sample of the target and no other project, ${WITH_LABELS}.`,
};

export function againstSize({ pairs }: Comparison): AgainstSize[] {
  return pairs.flatMap(({ first, second, difference, above, below, holmP }) => {
    if (second === BASELINE) return [{ method: first, difference, wins: above, losses: below, holmP }];
    return first === BASELINE
      ? [{ method: second, difference: -difference, wins: below, losses: above, holmP }]
      : [];
  });
}

export function bestFirst(summary: readonly MethodSummary[]): MethodSummary[] {
  return summary.toSorted((a, b) => (b.auc ?? -1) - (a.auc ?? -1));
}

function headline(summary: readonly MethodSummary[]): string {
  const methods = bestFirst(summary).filter(({ method, auc }) => method !== BASELINE && auc !== null);
  const size = summary.find(({ method }) => method === BASELINE)?.auc ?? null;
  const [best] = methods;
  const baseline =
    size === null
      ? "There is no size baseline here"
      : `Sorting by size gives a mean AUC of ${showNumber(size)}`;
  if (best === undefined) return size === null ? "No AUC is defined on this data." : `${baseline}.`;
  const auc = showNumber(best.auc);
  if (size !== null && size >= best.auc!) {
    return `${baseline}, which ${methods.length > 1 ? `no method beats: the best, ${best.method}, has` : `${best.method} does not beat: it has`} ${auc}.`;
  }
  const lead = `${best.method} has ${methods.length > 1 ? "the highest mean AUC," : "a mean AUC of"} ${auc}`;
  return size === null
    ? `${lead}. ${baseline}.`
    : `${lead}, against ${showNumber(size)} for sorting by size.`;
}

function tests(comparison: Comparison): string[] {
  const { targets, standings, friedman } = comparison;
  const against = againstSize(comparison).sort((a, b) => b.difference - a.difference);
  const sure = against.filter(({ holmP }) => holmP < SIGNIFICANCE);
  const names = (better: boolean): string =>
    listNames(
      sure.filter(({ difference }) => difference > 0 === better).map(({ method }) => method),
      5,
    );
  const [lead] = against;
  const verdict = lead && (lead.holmP < SIGNIFICANCE ? "significant" : "not significant");
  const leaders = standings.filter(({ group }) => group === 1).map(({ method }) => method);
  const many = standings.length > 2;
  return present(
    lead &&
      `${lead.method} beats size on ${lead.wins} of ${count(targets.length, "target")} and loses on ${lead.losses}. ` +
        `The difference is ${verdict} (Wilcoxon, ${many ? "Holm-corrected, " : ""}${showP(lead.holmP)}).`,
    targets.length < FEWEST_TARGETS &&
      `${count(targets.length, "target")} are too few for that test to reach p < 0.05.`,
    many &&
      sure.length > 0 &&
      present(
        names(true) && `Significantly better than size: ${names(true)}.`,
        names(false) && `Significantly worse than size: ${names(false)}.`,
      ).join(" "),
    many &&
      (friedman.p < SIGNIFICANCE
        ? `The methods differ (Friedman, ${showP(friedman.p)}). The first Scott-Knott group holds ${listNames(leaders)}.`
        : `Friedman's test finds no difference among the ${standings.length} methods (${showP(friedman.p)}).`),
  );
}

function budgetFindings(summary: readonly MethodSummary[]): string[] {
  const smallest = summary.find(({ method }) => method === SMALLEST_FIRST);
  const [best] = summary.filter((of) => of !== smallest).sort((a, b) => (b.pd ?? -1) - (a.pd ?? -1));
  if (!best || !smallest) return [];
  const flags = ({ pd, pf }: MethodSummary): string =>
    `${showNumber(pd, "share")} of the defective modules and ${showNumber(pf, "share")} of the clean ones`;
  return [
    `Within the budget, ${best.method} flags ${flags(best)}. Reading the smallest first (${SMALLEST_FIRST}) flags ${flags(smallest)}.`,
  ];
}

export function evaluateFindings({ summary, comparisons, protocol, budget }: EvaluateResult): string[] {
  const comparison = comparisons.find(({ measure }) => measure === "auc");
  return [
    headline(summary),
    ...(comparison ? tests(comparison) : []),
    ...(budget === null ? [] : budgetFindings(summary)),
    ...(protocol === null ? [] : [TRAINING[protocol]]),
  ];
}
