// What every registered method must do. A new method is covered as soon as it is in METHODS.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { takeColumns, toRows } from "../../src/math/matrix.js";
import { decideOnRows, runAndDecide } from "../../src/methods/decide.js";
import { predict, train } from "../../src/index.js";
import { poseProblem } from "../../src/methods/problem.js";
import { traitsOf } from "../../src/methods/recipe.js";
import { METHODS } from "../../src/methods/recipes/index.js";
import { expandMethods, resolveMethod } from "../../src/methods/resolve-method.js";
import { runRecipe } from "../../src/methods/run-recipe.js";
import { temporaryFolder } from "../support/command.js";
import { generatedProject, projectOf } from "../support/projects.js";

const source = [generatedProject("alpha"), generatedProject("beta", { rows: 90 })];
const target = generatedProject("gamma", { rows: 80 });
const known = generatedProject("gamma-known", { rows: 25 });

const outcome = ({ modules }) => modules.map(({ row, score, flagged }) => ({ row, score, flagged }));

function reorder(project, columns) {
  return { ...project, metrics: columns.map((j) => project.metrics[j]), x: takeColumns(project.x, columns) };
}

const changed = (project, change) => projectOf(project.name, toRows(project.x).map(change), project.labels);
const firstRows = (project, count) =>
  projectOf(project.name, toRows(project.x).slice(0, count), project.labels.slice(0, count));
const withDefects = (project, count) => ({ ...project, labels: project.labels.map((_, i) => i < count) });

/** These must give finite scores. */
const AWKWARD = {
  "three defective rows": { source: withDefects(source[0], 3) },
  "one defective row": { source: withDefects(source[0], 1) },
  "one clean row": { source: withDefects(source[0], 119) },
  "constant columns": {
    source: changed(source[0], (row) => row.with(1, 7).with(2, 0)),
    target: changed(target, (row) => row.with(1, 7).with(3, 0.1)),
  },
  "all rows equal": {
    source: changed(source[0], (row) => row.fill(3)),
    target: changed(target, (row) => row.fill(3)),
  },
  "fewer rows than components": {
    source: withDefects(firstRows(source[0], 4), 2),
    target: firstRows(target, 3),
  },
  "a one-row target": { target: firstRows(target, 1) },
  "one metric": { source: changed(source[0], ([loc]) => [loc]), target: changed(target, ([loc]) => [loc]) },
  "negative values": { target: changed(target, (row) => row.map((value, j) => (j > 0 ? -value : value))) },
  "a target far from the sources": { target: changed(target, (row) => row.map((value) => 1e9 + value)) },
};

/** These may give a clear error instead. */
const EXTREME = [1e-300, 1e90, 1e300].flatMap((factor) => {
  const scaled = (project) =>
    changed(project, (row, i) => row.map((value) => (i % 3 ? value : value * factor)));
  return [
    { source: scaled(source[0]) },
    { target: scaled(target) },
    { source: scaled(source[0]), target: scaled(target) },
  ];
});

function expectFiniteScores({ modules }, rows) {
  expect(modules.map(({ row }) => row).toSorted((a, b) => a - b)).toEqual(
    Array.from({ length: rows }, (_, i) => i + 1),
  );
  expect(
    modules.every(({ score }, i) => Number.isFinite(score) && score <= (modules[i - 1]?.score ?? Infinity)),
  ).toBe(true);
}

/** The steps that no registered method has, each switched into one that has a name. */
const VARIANTS = [
  ...(await expandMethods(["rank-logistic"], { select: "mrmr", metrics: 3 })),
  ...(await expandMethods(["rank-logistic"], { resample: ["borderline-smote", "adasyn"] })),
];

describe.each([...METHODS, ...VARIANTS])("$name", (method) => {
  const { needsKnown } = traitsOf(method);
  const rank = (options) => predict({ source, target, method, ...(needsKnown && { known }), ...options });

  test("never reads the target's labels", async () => {
    const expected = outcome(await rank());
    for (const labels of [target.labels.map((label) => !label), null]) {
      expect(outcome(await rank({ target: { ...target, labels } }))).toEqual(expected);
    }
  });

  test("takes known rows, and still reads no other label", async () => {
    const result = await rank({ known });
    expectFiniteScores(result, 80);
    const flipped = { ...target, labels: target.labels.map((label) => !label) };
    expect(outcome(await rank({ known, target: flipped }))).toEqual(outcome(result));
  });

  test("does not depend on the order of columns", async () => {
    const shuffled = {
      source: [reorder(source[0], [5, 4, 3, 2, 1, 0]), reorder(source[1], [1, 0, 3, 2, 5, 4])],
      target: reorder(target, [2, 3, 4, 5, 0, 1]),
    };
    expect(outcome(await rank(shuffled))).toEqual(outcome(await rank()));
  });

  test(
    needsKnown ? "is not trained without known rows" : "gives the same scores from a saved model",
    async () => {
      const out = join(temporaryFolder(), "model.json");
      if (needsKnown)
        return expect(train({ source, target, method, out })).rejects.toThrow("needs --known rows");
      const { model } = await train({ source, target, method, out });
      // JSON would turn a typed array into an object, and NaN into null.
      JSON.stringify(model, function (key, value) {
        expect(ArrayBuffer.isView(this[key]) || (typeof value === "number" && !Number.isFinite(value))).toBe(
          false,
        );
        return value;
      });
      expect(outcome(await predict({ model: out, target }))).toEqual(outcome(await rank()));
    },
  );

  test("gives the same scores from a warm cache, and leaves its problem unchanged", async () => {
    const recipe = await resolveMethod(method);
    const fifth = { rows: Int32Array.of(1, 5, 8, 13, 21), y: Uint8Array.of(1, 0, 0, 1, 0) };
    const runs = [{}, { repeat: 1 }, { known: fifth, fold: 2 }, { seed: 7 }, {}];
    const warm = poseProblem(source, target);
    for (const options of needsKnown ? runs.map((run) => ({ ...run, known: fifth })) : runs) {
      expect(runRecipe(recipe, warm, options).scores).toEqual(
        runRecipe(recipe, poseProblem(source, target), options).scores,
      );
    }
    expect({ ...warm, cache: null }).toEqual({ ...poseProblem(source, target), cache: null });
  });

  test("decides on a fold's rows as it does among all rows", async () => {
    const [recipe, problem] = [await resolveMethod(method), poseProblem(source, target)];
    const fold = {
      rows: Int32Array.of(2, 3, 30, 41, 77),
      known: { rows: Int32Array.of(1, 5, 8), y: Uint8Array.of(1, 0, 0) },
    };
    for (const options of [fold, { ...fold, budget: 0.5 }]) {
      expect(decideOnRows(recipe, problem, options).decisions).toEqual(
        runAndDecide(recipe, problem, options).decisions,
      );
    }
  });

  test.each(Object.keys(AWKWARD))("scores every row with %s", async (name) => {
    expectFiniteScores(await rank(AWKWARD[name]), (AWKWARD[name].target ?? target).x.rows);
  });

  test("gives finite scores or a clear error for huge and tiny values", async () => {
    for (const options of EXTREME) {
      await rank(options).then(
        (result) => expectFiniteScores(result, 80),
        (error) => expect(error).toBeInstanceOf(InputError),
      );
    }
  });
});
