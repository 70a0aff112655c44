import { count, groupDigits } from "../../base/text.js";
import type { CommitBacktestResult, CommitOrder } from "../../ranking/judge-commits.js";
import { showNumber } from "../cells.js";
import { number, paragraph, present, rowsOf, tableOf, text, type Fields } from "../fields.js";
import type { Figure, View } from "../report.js";

const FIELDS: Fields<CommitOrder> = [
  text("order", "Order", ({ order }) => order),
  number("auc", "AUC", "measure", ({ auc }) => auc),
  number("averagePrecision", "Average precision", "measure", ({ averagePrecision }) => averagePrecision),
  number("culpritsAt20", "Culprits in the top 20%", "share", ({ culpritsAt20 }) => culpritsAt20),
];

const ABOUT = {
  name: "orders",
  title: "How well each order puts the culprits first",
  caption:
    "A culprit is a commit that a later fix blames. AUC is the chance that a culprit ranks above another commit: " +
    "0.5 for a random order, and 1 for a perfect one.",
};

function findings({ verdict, commits, culprits, difference }: CommitBacktestResult): string[] {
  if (!difference) return [verdict.text];
  const [lead, low, high] = [difference.auc, difference.low, difference.high].map((value) =>
    showNumber(value, "difference"),
  );
  return [
    verdict.text,
    `Later fixes blame ${groupDigits(culprits)} of ${count(commits, "commit")}. ` +
      `The model's AUC differs from that of lines added by ${lead} (95% interval: ${low} to ${high}).`,
  ];
}

function curve({ orders }: CommitBacktestResult): Figure {
  const axis = { share: true, domain: [0, 1] } as const;
  return {
    type: "figure",
    name: "culprits",
    title: "Culprits found, by commits read",
    caption: "Commits are read in each order, from the left. A higher curve finds more for the same reading.",
    chart: {
      kind: "lines",
      shape: "curve",
      x: { label: "Commits read", ...axis },
      y: { label: "Culprits found", ...axis },
      traces: orders.map(({ order, curve: found }) => ({
        name: order,
        baseline: order !== "model",
        points: found.map((share, step) => [step / (found.length - 1), share] as const),
      })),
    },
  };
}

export const backtestCommitsView: View<CommitBacktestResult> = {
  report(result, { page }) {
    const { repository, from, date, until, commits, culprits, orders, model, notes } = result;
    return {
      title: `Backtest of ${repository}'s commits`,
      subtitle: `${count(commits, "commit")} from ${from} to ${date}, checked until ${until}`,
      // Its notes say when the result may flatter the model, which a reader of the page must not miss.
      findings: [...findings(result), ...(page ? notes : [])],
      sections: present(
        { title: "Beside lines added", blocks: [tableOf(ABOUT, FIELDS, orders), paragraph(model)] },
        culprits > 0 && { title: "Curve", blocks: [curve(result)] },
      ),
    };
  },
  csv: ({ orders }) => rowsOf(FIELDS, orders),
};
