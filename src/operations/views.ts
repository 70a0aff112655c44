import { InputError } from "../base/errors.js";
import type { View } from "../reports/report.js";

// Each view is loaded only when its kind of result is shown.
const VIEWS = {
  predict: async () => (await import("../reports/views/predict.js")).predictView,
  methods: async () => (await import("../reports/views/methods.js")).methodsView,
  inspect: async () => (await import("../reports/views/inspect.js")).inspectView,
  "data-list": async () => (await import("../reports/views/data.js")).dataListView,
  "data-fetch": async () => (await import("../reports/views/data.js")).dataFetchView,
  evaluate: async () => (await import("../reports/views/evaluate.js")).evaluateView,
  "tca-hybrid": async () => (await import("../papers/tca-hybrid/view.js")).tcaHybridView,
  "tcsboost-hs": async () => (await import("../papers/tcsboost-hs/view.js")).tcsboostView,
  scan: async () => (await import("../reports/views/scan.js")).scanView,
  explain: async () => (await import("../reports/views/explain.js")).explainView,
  review: async () => (await import("../reports/views/review.js")).reviewView,
  "review-commits": async () => (await import("../reports/views/review.js")).commitsView,
  backtest: async () => (await import("../reports/views/backtest.js")).backtestView,
  "backtest-commits": async () => (await import("../reports/views/backtest-commits.js")).backtestCommitsView,
  mine: async () => (await import("../reports/views/mine.js")).mineView,
};

type Kind = keyof typeof VIEWS;

/** What any function of the library gives, `train` apart. */
export type Result = {
  [K in Kind]: Parameters<Awaited<ReturnType<(typeof VIEWS)[K]>>["csv"]>[0] & { readonly kind: K };
}[Kind];

export async function viewOf({ kind }: Result): Promise<View<Result>> {
  if (!Object.hasOwn(VIEWS, kind))
    throw new InputError(`There is no report for a result of the kind ${JSON.stringify(kind)}.`);
  return (await VIEWS[kind]()) as View<Result>;
}
