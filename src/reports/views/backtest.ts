import { count, listNames } from "../../base/text.js";
import type { Caught, OrderResult } from "../../measures/effort.js";
import type { BacktestResult } from "../../ranking/results.js";
import { showNumber } from "../cells.js";
import { number, paragraph, present, rowsOf, tableOf, text, type Fields } from "../fields.js";
import type { Figure, View } from "../report.js";
import { describeMeasured } from "./scan.js";

type Counted = Exclude<keyof Caught, "share">;

const COUNTED: readonly Counted[] = ["fixes", "touches"];

const percent = (share: number | null | undefined): string => showNumber(share, "share");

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

function findings({ orders, fixes, touches, conclusive }: BacktestResult): string[] {
  if (fixes === 0) return ["No later fix touched a ranked function, so there is nothing to compare."];
  const reached = orders.map(({ order, caught }) => ({ order, ...caught.at(-1)! }));
  const [model, ...baselines] = reached as [(typeof reached)[number], ...typeof reached];
  const both = (caught: Caught): string => `${percent(caught.fixes)} and ${percent(caught.touches)}`;
  const beside = baselines.filter(({ order }) => order === "size" || order === "random");
  const ahead = COUNTED.flatMap((what) => {
    const better = baselines.filter((other) => other[what]! > model[what]!);
    const names = listNames(better.map((other) => `${other.order} (${percent(other[what])})`));
    return present(names && `more ${what} were caught by ${names}`);
  });
  return present(
    !conclusive && `With only ${count(fixes, "fix", "fixes")}, the differences below may be chance.`,
    `The model's top ${percent(model.share)} of lines caught ${percent(model.fixes)} of ` +
      `${count(fixes, "later fix", "later fixes")} and ${percent(model.touches)} of ${count(touches, "touch", "touches")}. ` +
      beside.map((other) => `The ${other.order} order caught ${both(other)}.`).join(" "),
    `In that share of the lines, ${ahead.join(", and ") || "no baseline caught more of either"}.`,
  );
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
        "Counting whole fixes favours a scattered order, even a random one, so read both.",
    };
    return {
      title: `Backtest of ${repository}`,
      subtitle: `Ranked at ${revision.slice(0, 10)} of ${date}, checked until ${until} · ${describeMeasured(measured)}`,
      // Its notes say when the result may flatter the model, which a reader of the page must not miss.
      findings: [...findings(result), ...(page ? notes : [])],
      sections: present(
        {
          title: "Beside the baselines",
          blocks: [tableOf(about, fieldsOf(result), orders), paragraph(model)],
        },
        result.fixes > 0 && { title: "Effort curves", blocks: COUNTED.map((what) => curve(result, what)) },
      ),
    };
  },
  csv: (result) => rowsOf(fieldsOf(result), result.orders),
};
