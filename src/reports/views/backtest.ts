import { count } from "../../base/text.js";
import type { Caught, OrderResult } from "../../measures/effort.js";
import type { BacktestResult } from "../../ranking/results.js";
import { percent } from "../cells.js";
import { number, paragraph, present, rowsOf, tableOf, text, type Fields } from "../fields.js";
import type { Figure, View } from "../report.js";
import { describeMeasured } from "./scan.js";

type Counted = Exclude<keyof Caught, "share">;

const COUNTED: readonly Counted[] = ["fixes", "touches"];

function fieldsOf({ orders }: BacktestResult): Fields<OrderResult> {
  const caught = COUNTED.flatMap((what) =>
    (orders[0]?.caught ?? []).map(({ share }, i) =>
      number<OrderResult>(
        `${what}At${Math.round(share * 100)}`,
        `${what === "fixes" ? "Fixes" : "Touches"} in ${percent(share)}`,
        "share",
        (order) => order.caught[i]![what],
      ),
    ),
  );
  return [
    text("order", "Order", ({ order }) => order),
    ...caught,
    number("top20Lines", "Top 20: lines", "count", ({ top }) => top.lines),
    number("top20Fixed", "Top 20: fixed", "share", ({ top }) => top.fixed),
  ];
}

function findings({ fixes, touches }: BacktestResult): string[] {
  if (fixes === 0) return ["No later fix touched a ranked function, so there is nothing to compare."];
  return [
    `${count(fixes, "later fix", "later fixes")} touched the ranked functions, ${count(touches, "time")} in all.`,
  ];
}

function curve({ orders }: BacktestResult, what: Counted): Figure {
  const traces = orders.map(({ order, curve: points }) => ({
    name: order,
    baseline: order === "size" || order === "random",
    points: points.map((point) => [point.share, point[what]!] as const),
  }));
  const axis = { share: true, domain: [0, 1] } as const;
  const share = orders[0]!.caught.at(-1)!.share;
  return {
    type: "figure",
    name: `effort-${what}`,
    title: `Later ${what} caught, by lines read`,
    caption:
      "Functions are read in each order, from the left. A higher curve catches more for the same reading.",
    chart: {
      kind: "lines",
      shape: "curve",
      x: { label: "Function lines read", ...axis },
      y: { label: `Later ${what} caught`, ...axis },
      traces,
      reference: { label: percent(share), value: share },
    },
  };
}

export const backtestView: View<BacktestResult> = {
  report(result, { page }) {
    const { repository, revision, date, until, measured, orders, model, notes } = result;
    const about = {
      name: "caught",
      title: "What the top share of lines caught",
      caption:
        "A fix is caught if it changed any function that was read. A touch is one fix changing one function. " +
        "Counting whole fixes favours a scattered order, even a random one, so read both. " +
        "The model's shares of lines are those of its order under --budget, and its top 20 is that of the default order.",
    };
    return {
      title: `Backtest of ${repository}`,
      subtitle: `Ranked at ${revision.slice(0, 10)} of ${date}, checked until ${until} · ${describeMeasured(measured)}`,
      // Its notes say when the result may flatter the model, which a reader of the page must not miss.
      findings: page ? [result.verdict.text, ...findings(result), ...notes] : findings(result),
      sections: present(
        {
          title: "Beside the baselines",
          blocks: [tableOf(about, fieldsOf(result), orders), paragraph(model)],
        },
        result.fixes > 0 && { title: "Effort curves", blocks: COUNTED.map((what) => curve(result, what)) },
        !page && { title: "Verdict", blocks: [paragraph(`Verdict: ${result.verdict.text}`)] },
      ),
    };
  },
  csv: (result) => rowsOf(fieldsOf(result), result.orders),
};
