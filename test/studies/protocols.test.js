import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { evaluate } from "../../src/index.js";
import { toRows } from "../../src/math/matrix.js";
import { resolveMethod } from "../../src/methods/resolve-method.js";
import { fittingPlanner } from "../../src/studies/fittings.js";
import { periodsOf, tablesOf } from "../../src/studies/periods.js";
import { compareReleases, releasesInOrder } from "../../src/studies/releases.js";
import { trialRunner } from "../../src/studies/run-trial.js";
import { temporaryFolder } from "../support/command.js";
import { generatedProject, projectOf } from "../support/projects.js";
import { readCsv } from "./support.js";

const DAY = 86_400_000;
const ROWS = 90;
const recipes = await Promise.all(
  ["anchored-ranks", "naive-bayes", "tca-hybrid"].map((name) => resolveMethod(name)),
);
const holds = (...property) => fc.assert(fc.asyncProperty(...property), { seed: 1, numRuns: 12 });

const seeds = fc.nat(1000);
const days = fc.array(fc.nat(40), { minLength: ROWS, maxLength: ROWS });
const dated = (project, list) => ({
  ...project,
  dates: { name: "date", values: Float64Array.from(list, (day) => day * DAY) },
});
const flip = (project, flips) => ({
  ...project,
  labels: project.labels.map((label, row) => (flips(row) ? !label : label)),
});

/** Every third row repeats the one before it. */
function withCopies(seed) {
  const { name, x, labels } = generatedProject(`p${seed}`, { rows: ROWS });
  return projectOf(
    name,
    toRows(x).map((row, i, rows) => (i % 3 === 2 ? rows[i - 1] : row)),
    labels,
  );
}

async function scoresOf(sources, target, arm, seed) {
  const { scores, refusal } = await trialRunner(sources, target, { seed, decision: {}, scored: true })(
    arm,
    0,
  );
  expect(refusal).toBeUndefined();
  return scores;
}

describe("flipping the test labels changes no score", () => {
  const methods = fc.constantFrom(...recipes);

  test("next-release", () =>
    holds(seeds, methods, async (seed, recipe) => {
      const [before, target] = [generatedProject(`a${seed}`), withCopies(seed)];
      const run = (project) => scoresOf([before], project, { recipe, design: "later" }, seed);
      expect(await run(flip(target, () => true))).toEqual(await run(target));
    }));

  test("bootstrap", () =>
    holds(seeds, methods, async (seed, recipe) => {
      const run = (project) => scoresOf([], project, { recipe, design: "bootstrap" }, seed);
      const scores = await run(withCopies(seed));
      expect(await run(flip(withCopies(seed), (row) => scores[0].rows.includes(row)))).toEqual(scores);
    }));

  test("forward, nor does anything in a later row", () =>
    holds(seeds, methods, days, async (seed, recipe, list) => {
      const run = (project) =>
        scoresOf([], dated(project, list), { recipe, design: "forward", folds: 2 }, seed);
      const target = withCopies(seed);
      const [first] = await run(target);
      const [start, end] = [Math.min, Math.max].map((of) => of(...first.rows.map((row) => list[row])));
      const rows = toRows(target.x).map((row, i) =>
        list[i] > end ? row.map((value) => 7 * value + 1) : row,
      );
      const changed = flip(projectOf(target.name, rows, target.labels), (row) => list[row] >= start);
      expect((await run(changed))[0]).toEqual(first);
    }));
});

test("forward never trains on a row from the gap, the period or later", () =>
  holds(seeds, days, fc.nat(5), fc.integer({ min: 1, max: 6 }), async (seed, list, gap, folds) => {
    const { x, labels } = generatedProject(`p${seed}`, { rows: ROWS });
    const target = dated(
      projectOf(
        "p",
        toRows(x).map((row, i) => [...row, list[i]]),
        labels,
      ),
      list,
    );
    const fittings = fittingPlanner(
      [],
      target,
      seed,
    )({ recipe: recipes[0], design: "forward", folds, gap }, 0);
    for (const { problem } of fittings) {
      const daysOf = (table) => toRows(table.x).map((row) => row[problem.target.metrics.indexOf("m6")]);
      expect(Math.max(...daysOf(problem.train)) + gap).toBeLessThan(Math.min(...daysOf(problem.target)));
    }
    const tested = fittings.flatMap(({ fileRows }) => [...fileRows]);
    expect(new Set(tested).size).toBe(tested.length);
  }));

test.each([
  { design: "within", folds: 3 },
  { design: "pooled", folds: 7 },
  { design: "bootstrap" },
  { design: "forward", folds: 2 },
  { design: "later" },
])("copies of a row never lie on both sides in $design", (design) =>
  holds(seeds, days, async (seed, list) => {
    const [target, other] = [dated(withCopies(seed), list), generatedProject("other")];
    const shared = design.design === "later" ? toRows(target.x).slice(0, 2) : [];
    const source = projectOf(
      "other",
      [...toRows(other.x), ...shared],
      [...other.labels, ...shared.map(() => true)],
    );
    const fittings = fittingPlanner([source], target, seed)({ recipe: recipes[0], ...design }, 0);
    for (const { problem, known, test: tested } of fittings) {
      const rows = toRows(problem.target.x).map(String);
      const learnt = known ? Array.from(known.rows, (i) => rows[i]) : toRows(problem.train.x).map(String);
      expect(Array.from(tested.rows).filter((i) => learnt.includes(rows[i]))).toEqual([]);
    }
  }),
);

test("a missing cell takes the median of the past, not of the whole file", () => {
  const project = {
    ...projectOf("p", [[1], [3], [50], [50], [100], [200]], null),
    missing: Int32Array.of(2, 3),
  };
  const [period] = periodsOf(Float64Array.of(1, 2, 3, 4, 5, 6), 1, 0);
  const { past, present } = tablesOf(project, period);
  expect([toRows(past.x).flat(), toRows(present.x).flat()]).toEqual([
    [1, 3, 2],
    [2, 100, 200],
  ]);
  expect(project.x.data[2]).toBe(50);
});

test("releases are ordered by their versions", () => {
  const order = [
    "x-init",
    "x-1.2",
    "X_v1.9",
    "x-1.9.1",
    "x-1.10-beta2",
    "x-1.10-rc1",
    "x-1.10",
    "x-1.10a",
    "x-2",
  ];
  expect(order.toReversed().sort(compareReleases)).toEqual(order);
  for (const names of [
    ["old", "new"],
    ["x", "x-1"],
    ["x-1.0", "x_1.0"],
  ])
    expect(() => releasesInOrder(names.map((name) => ({ name, project: "x" })))).toThrow(
      "which release came first",
    );
});

describe("evaluate", () => {
  const study = (options) => evaluate({ method: "naive-bayes", jobs: 1, ...options });
  const one = [generatedProject("one")];

  test("next-release pairs each release with the one before", async () => {
    const paths = ["a-1.10", "a-1.9", "a-2.0", "b-1"].map((name) => generatedProject(name));
    const { results, notes } = await study({ paths, protocol: "next-release" });
    expect(results.slice(0, 2).map(({ source, target }) => [source, target])).toEqual([
      ["a-1.9", "a-1.10"],
      ["a-1.10", "a-2.0"],
    ]);
    expect(notes.join()).toContain("only release of a project: b-1");
  });

  test("forward names the file's own rows in its scores", async () => {
    const scores = join(temporaryFolder(), "scores.csv");
    const paths = [
      dated(
        one[0],
        one[0].ids.map((_, i) => 120 - i),
      ),
    ];
    const { results } = await study({ paths, protocol: "forward", folds: 3, gap: 2, scores });
    expect(results[0].runs).toBe(3);
    const data = readCsv(scores);
    const bySize = data.filter(({ method }) => method === "size");
    expect(bySize).toHaveLength(90);
    for (const { fold, row, score } of bySize)
      expect([fold, score]).toEqual([4 - Math.ceil(row / 30), one[0].size.values[row - 1]]);
  });

  test("folds and repeats set the runs", async () => {
    const runs = async (options) => (await study({ paths: one, ...options })).results[0].runs;
    expect(await runs({ protocol: "within", folds: 10, repeats: 2 })).toBe(20);
    expect(await runs({ protocol: "bootstrap" })).toBe(100);
  });

  test.each([
    [{ protocol: "forward" }, "no column of dates"],
    [{ protocol: "next-release" }, "needs two releases"],
    [{ protocol: "within", gap: 3 }, "`gap` belongs to"],
    [{ protocol: "within", folds: 1 }, "2 or more"],
    [{ protocol: "bootstrap", folds: 3 }, "`repeats` sets its samples"],
  ])("refuses %o", (options, message) => expect(study({ paths: one, ...options })).rejects.toThrow(message));
});
