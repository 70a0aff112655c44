import { expect, test } from "vitest";
import { evaluate, predict, render } from "../../src/index.js";
import { effortsOf } from "../../src/measures/tie-groups.js";
import { generatedProject } from "../support/projects.js";

const [shop, till] = ["shop", "till"].map((name) => generatedProject(name));
const resultOf = ({ results }, name) =>
  results.find(({ method, target }) => method === name && target === "shop");

test.each([0.001, 1 / 3, 80])("sizes times %d change no measure and no flag", async (unit) => {
  const values = shop.size.values.with(0, 0);
  const outcomeIn = async (scale) => {
    const target = { ...shop, size: { name: "size", values: values.map((size) => size * scale) } };
    const { accuracy, modules } = await predict({ source: till, target, budget: 0.2 });
    const { results } = await evaluate({
      paths: [target, till],
      protocol: "pairs-pooled",
      budget: 0.2,
      jobs: 1,
    });
    return { accuracy, results, modules: modules.map(({ row, flagged }) => [row, flagged]) };
  };
  expect(await outcomeIn(unit)).toEqual(await outcomeIn(1));
  expect([...effortsOf([0, 2 * unit, 3 * unit])]).toEqual([1, 2, 3]);
});

test.each([undefined, 0.9])(
  "a method without sources keeps the target's metrics (confidence %s)",
  async (confidence) => {
    const narrow = generatedProject("narrow", { columns: 2 });
    const alone = await predict({ target: shop, method: "cla" });
    const beside = await predict({ source: narrow, target: shop, method: "cla", confidence });
    expect([beside.metrics.length, beside.accuracy.method]).toEqual([6, alone.accuracy.method]);
    const study = await evaluate({ paths: [shop, narrow], method: "cla", confidence, jobs: 1 });
    expect(resultOf(study, "cla").auc).toBe(alone.accuracy.method.measures.auc);
  },
);

test("a metric that is odd in one release stays for a method without sources too", async () => {
  const withRareMetric = (name, isOdd) => {
    const project = generatedProject(name, { rows: 400 });
    const { columns, data } = project.x;
    project.labels.forEach(
      (label, row) => (data[(row + 1) * columns - 1] = Number(row % 4 === 0 && (label || !isOdd))),
    );
    return project;
  };
  const [odd, ...usual] = ["odd", "one", "two"].map((name) => withRareMetric(name, name === "odd"));
  const metricsBeside = async (source) => (await predict({ source, target: odd, method: "cla" })).metrics;
  expect(await metricsBeside(undefined)).toEqual(odd.metrics.slice(0, -1));
  expect(await metricsBeside(usual)).toEqual(odd.metrics);
});

test("a budget leaves AUC and its tests alone, and brings in the smallest first", async () => {
  const budgets = [undefined, 0.2];
  const ranked = await Promise.all(budgets.map((budget) => predict({ source: till, target: shop, budget })));
  const studies = await Promise.all(
    budgets.map((budget) => evaluate({ paths: [shop, till], budget, jobs: 1 })),
  );
  const { auc, averagePrecision } = resultOf(studies[0], "anchored-ranks");
  for (const measures of [ranked[1].accuracy.method.measures, resultOf(studies[1], "anchored-ranks")])
    expect(measures).toMatchObject({ auc, averagePrecision });
  expect(studies[1].comparisons[0]).toEqual(studies[0].comparisons[0]);
  const { popt, recallAt20 } = resultOf(studies[1], "manual-up");
  expect(ranked[1].accuracy.smallestFirst.measures).toMatchObject({ popt, recallAt20 });
  expect(ranked[0].accuracy.smallestFirst).toBeUndefined();
  for (const result of [ranked[1], studies[1]])
    expect(await render(result, { format: "html" })).toContain("smallest first");
});

test("a study with too many runs, or too many settings, is refused before it is planned", async () => {
  const paths = Array.from({ length: 2300 }, (_, i) => generatedProject(`${i}th`, { rows: 4 }));
  await expect(evaluate({ paths, protocol: "pairs", jobs: 1 })).rejects.toThrow(/This study has [\d,]+ runs/);
  await expect(evaluate({ paths, jobs: 1 })).rejects.toThrow("pairs of a source and a target");
  const values = Array.from({ length: 999 }, (_, i) => (i + 1) / 1000);
  const set = { penalty: values, "size-share": values, "known-penalty": values };
  await expect(evaluate({ paths: [shop, till], set, jobs: 1 })).rejects.toThrow("997,002,999 combinations");
}, 60_000);

test("a recipe's order decides how a budget is spent, and its name does not", async () => {
  const recipe = { name: "history", steps: [{ kind: "log" }], learner: { kind: "logistic" } };
  const rowsBy = async (change, budget) =>
    (await predict({ source: till, target: shop, method: { ...recipe, ...change }, budget })).modules;
  const expectOrder = (modules, worth) =>
    expect(modules).toEqual(modules.toSorted((a, b) => worth(b) - worth(a)));
  expectOrder(await rowsBy({}, 0.2), ({ score, size }) => score / size);
  expectOrder(
    await rowsBy({ order: { risk: "odds", openingLines: 5 } }, 0.2),
    ({ score, size }) => score / (1 - score) / (size + 5),
  );
  expectOrder(await rowsBy({ order: { risk: "rank", openingLines: null } }, 0.2), ({ score }) => score);
  expect(await rowsBy({ name: "mine" }, 0.2)).toEqual(await rowsBy({}, 0.2));
  await expect(rowsBy({ order: { risk: "odds" } })).rejects.toThrow('"openingLines"');
});
