// The default method, conditional alignment and tuned TCA, against test/fixtures/transfer/generate.py.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { column, fromRows } from "../../src/math/matrix.js";
import { seededRandom } from "../../src/math/random.js";
import { dot } from "../../src/math/vector.js";
import { predict, train } from "../../src/index.js";
import { poseProblem } from "../../src/methods/problem.js";
import { resolveMethod } from "../../src/methods/resolve-method.js";
import { runRecipe } from "../../src/methods/run-recipe.js";
import { trialFitness } from "../../src/parts/steps/tca/tca-hs.js";
import { generatedProject, projectOf } from "../support/projects.js";

const dense = JSON.parse(readFileSync(new URL("../fixtures/transfer/dense.json", import.meta.url), "utf8"));
const [source, other, target] = ["source", "other", "target"].map((name) =>
  projectOf(name, dense[name].x, dense[name].y.map(Boolean)),
);
const knownAt = (rows) => ({
  rows: Int32Array.from(rows),
  y: Uint8Array.from(rows, (i) => dense.target.y[i]),
});
const known = knownAt(dense.known);

async function run(method, { sources = [source], set, on = target, ...options } = {}) {
  return runRecipe(await resolveMethod(method, set), poseProblem(sources, on), options);
}

describe("anchored-ranks", () => {
  const runDefault = (options) => run(undefined, { sources: [source, other], ...options });

  test.each([
    ["two sources", {}],
    ["no size", { on: { ...target, size: null } }],
    ["many sources", { sources: Array.from({ length: 10 }, () => [source, other]).flat() }],
    ["known rows", { known }],
  ])("gives SciPy's minimum with %s", async (name, options) => {
    const { scores } = await runDefault(options);
    dense.anchored[name].forEach((score, i) => expect(scores[i]).toBeCloseTo(score, 6));
  });

  test("learns nothing from known rows of one class, and says so", async () => {
    const result = await runDefault({ known: knownAt(dense.known.filter((i) => dense.target.y[i] === 0)) });
    expect(result.scores).toEqual((await runDefault()).scores);
    expect(result.notes).toEqual([expect.stringContaining("all of one class")]);
  });

  test("keeps its starting model when each source file has one class, and says so", async () => {
    const sources = [source, other].map((own, i) => ({ ...own, labels: own.labels.map(() => i === 0) }));
    const { model, notes } = await runDefault({ sources });
    expect(model.learner.coefficients).toEqual([0.68, 0.08, 0.08, 0.08, 0.08].map((c) => expect.closeTo(c)));
    expect(notes).toEqual([expect.stringContaining("taught nothing")]);
  });

  test("leaves size for the metric that the labels follow, even downwards", async () => {
    const [from, on] = ["from", "on"].map((name) => {
      const random = seededRandom(name);
      const rows = Array.from({ length: 400 }, () => Array.from({ length: 4 }, () => 100 * random()));
      const labels = rows.map((row) => row[2] + 40 * random() < 45);
      return projectOf(name, rows, labels);
    });
    const { modules } = await predict({ source: from, target: on });
    expect(modules.slice(0, 20).filter(({ row }) => on.labels[row - 1]).length).toBeGreaterThan(15);
    expect(modules[0].reasons[0]).toBe("low m2");
  });

  test("trains with no target", async () => {
    const { model } = await train({ source: [source, other] });
    const { modules } = await predict({ model, target });
    for (const { row, score } of modules)
      expect(score).toBeCloseTo(dense.anchored["two sources"][row - 1], 6);
  });
});

describe("conditional alignment", () => {
  test.each([
    ["jda", "jda", {}],
    ["jda with known rows", "jda", {}, known],
    ["bda", "bda", {}],
    ["bda at 0.9", "bda", { "class-share": 0.9 }],
    ["w-bda-plus", "w-bda-plus", {}],
  ])("%s gives the components of a dense solve", async (name, method, set, knownRows = null) => {
    const { z, passes, balance } = dense.conditional[name];
    const { transformed, model } = await run(method, { set: { k: 4, ...set }, known: knownRows });
    expect(model.details.alignment).toEqual({ passes, balance: expect.closeTo(balance, 8) });
    for (let j = 0; j < 4; j++) {
      const [ours, theirs] = [transformed.x, fromRows(z)].map((x) => column(x, j));
      const sign = Math.sign(dot(ours, theirs));
      const gap = ours.map((value, i) => sign * value - theirs[i]);
      expect(Math.sqrt(dot(gap, gap) / dot(theirs, theirs))).toBeLessThan(1e-3);
    }
  });

  test.each(["jda", "bda", "w-bda-plus", "tca-hs"])(
    "%s is tca-hybrid with another alignment",
    async (align) => {
      expect((await run("tca-hybrid", { set: { align } })).scores).toEqual((await run(align)).scores);
    },
  );
});

describe("tca-hs", () => {
  test("scores a choice as a dense solve and scikit-learn do", () => {
    const training = (rows, y) => ({
      x: fromRows(rows),
      y: Uint8Array.from(y),
      weights: new Float64Array(y.length).fill(1),
    });
    const heldRows = dense.other.x.map((row) => row.map((value) => value / 2.5));
    const trial = { kept: training(dense.source.x, dense.source.y), held: training(heldRows, dense.other.y) };
    const context = { random: seededRandom, once: (_, __, compute) => compute() };
    const fitness = trialFitness(trial, target.x, 1000, context);
    for (const { auc, ...choice } of dense.trials) expect(fitness(choice)).toBeCloseTo(auc, 10);
  });

  test("uses the best choice that it tried, after the paper's sweep of k", async () => {
    const { model, transformed } = await run("tca-hs", {
      sources: [generatedProject("wide", { rows: 400 })],
    });
    const { search, parameters } = model.details;
    expect(search.slice(0, 6)).toMatchObject(
      [10, 5, 15, 20, 25, 30].map((k) => ({ k, mu: 1, gamma: 1 / 5 })),
    );
    expect(search).toHaveLength(16);
    const best = Math.max(...search.map(({ fitness }) => fitness));
    expect(search.filter(({ fitness }) => fitness === best)).toContainEqual(
      expect.objectContaining(parameters),
    );
    expect([transformed.x.columns, model.steps[1].gamma]).toEqual([parameters.k, parameters.gamma]);
  });

  test("keeps the paper's settings when no defective row can be held out, and says so", async () => {
    const { model, notes } = await run("tca-hs", {
      sources: [{ ...source, labels: source.labels.map((_, i) => i === 0) }],
    });
    expect(model.details.parameters).toEqual({ k: 10, mu: 1, gamma: 1 / 5 });
    expect(notes).toContainEqual(expect.stringContaining("not tuned"));
  });
});
