import { count } from "../base/text.js";
import type { OrderResult } from "../measures/effort.js";
import { spellBaseline } from "./baselines.js";

/** Whether to trust the scan in a repository, and why, in a few sentences. */
export type Trust = { readonly answer: "yes" | "partly" | "no" | "unknown"; readonly text: string };

/** With fewer, the 95% interval of a share is wider than ±18 points, which is more than the orders differ. */
export const ENOUGH_FIXES = 30;

const TOP = 20;

type Question = {
  readonly shareOf: (order: OrderResult) => number;
  /** How many independent cases a share rests on. */
  readonly cases: number;
};

/** Whether one share is above another by more than chance would give one time in twenty. */
function isAbove(share: number, other: number, cases: number, samples: 1 | 2): boolean {
  const middle = samples === 1 ? other : (share + other) / 2;
  return share - other > 1.645 * Math.sqrt((samples * middle * (1 - middle)) / cases);
}

function answer({ shareOf, cases }: Question, [model, ...baselines]: readonly OrderResult[]) {
  const random = shareOf(baselines.find(({ order }) => order === "random")!);
  const rival = baselines.reduce((best, order) => (shareOf(order) > shareOf(best) ? order : best));
  const [own, best] = [shareOf(model!), shareOf(rival)];
  return {
    own,
    random,
    best,
    rival: rival.order,
    works: isAbove(own, random, cases, 1),
    loses: isAbove(best, own, cases, 2),
  };
}

const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** Sets the model, which comes first, beside a random order and the best simple one. */
export function judgeTrust(orders: readonly OrderResult[], fixes: number, isFamiliar: boolean): Trust {
  if (fixes < ENOUGH_FIXES) {
    const text = `It is too early to say whether to trust the scan here: it takes about ${ENOUGH_FIXES} later fixes, and there ${fixes === 1 ? "was" : "were"} ${count(fixes, "fix", "fixes")}. Try a larger --days.`;
    return { answer: "unknown", text };
  }
  const top = answer({ shareOf: (order) => order.top.fixed, cases: TOP }, orders);
  // The touches of one fix go together, so the fixes are the cases.
  const budget = answer({ shareOf: (order) => order.caught.at(-1)!.touches!, cases: fixes }, orders);
  const [sound, unsound] = [true, false].map((wanted) =>
    [top, budget].filter(({ works, loses }) => (works && !loses) === wanted),
  );
  const beside = ({ random, best, rival }: typeof top): string =>
    `${percent(random)} for a random order` +
    (rival === "random" ? "" : ` and ${percent(best)} for the best simple one, ${rival}`);
  const heading =
    unsound!.length === 0
      ? "Trust the scan here."
      : sound!.length === 0
        ? "Do not rely on the scan here."
        : sound![0] === top
          ? "Trust the top of the list here. The order under --budget has not proved itself."
          : "Trust the order under --budget here. The top of the list has not proved itself.";
  const better = unsound!.find(({ loses }) => loses);
  const sentences = [
    heading,
    `Of its top ${TOP}, ${percent(top.own)} were fixed later, against ${beside(top)}.`,
    `A budget of 20% of the lines held ${percent(budget.own)} of the later touches, against ${beside(budget)}.`,
    better && `"faultcast scan --method ${spellBaseline(better.rival)}" did clearly better.`,
    isFamiliar && "The model has learned from this repository, so this may flatter it.",
  ];
  const kind = unsound!.length === 0 ? "yes" : sound!.length === 0 ? "no" : "partly";
  return { answer: kind, text: sentences.filter(Boolean).join(" ") };
}
