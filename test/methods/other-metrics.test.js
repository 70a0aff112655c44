import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { predict, train } from "../../src/index.js";
import { heaviestMatching } from "../../src/math/assignment.js";
import { gainRatio } from "../../src/math/information.js";
import { fitLogistic } from "../../src/math/logistic.js";
import { fromRows, joinColumns, toRows, zeros } from "../../src/math/matrix.js";
import { gapChance } from "../../src/statistics/kolmogorov.js";
import { generatedProject, projectOf } from "../support/projects.js";

const scoresOf = ({ modules }) => modules.toSorted((a, b) => a.row - b.row).map(({ score }) => score);

/** Only `cause` tells of defects, and each column has a range of its own. */
function planted(name, metrics, cause) {
  const { x, labels } = generatedProject(name, { rows: 200, columns: 1 });
  const rows = toRows(x).map((_, i) =>
    metrics.map((metric, j) =>
      metric === cause ? (i % 10) + 6 * labels[i] : 1000 * (j + 1) + ((i * 37) % 101),
    ),
  );
  return { ...projectOf(name, rows, labels, metrics), size: null };
}

describe("hdp", () => {
  const source = planted("alpha", ["a", "b", "c", "d"], "b");
  const target = planted("beta", ["w", "x", "y", "z"], "z");

  test("pairs metrics that share no name, and its model scores alike", async () => {
    const result = await predict({ source, target, method: "hdp" });
    expect(result.details.pairs).toEqual(["b → z"]);
    expect(result.accuracy.method.measures.auc).toBeGreaterThan(0.85);
    const { model } = await train({ source, target, method: "hdp" });
    expect(scoresOf(await predict({ model: JSON.parse(JSON.stringify(model)), target }))).toEqual(
      scoresOf(result),
    );
  });

  test("takes sources that differ among themselves, known rows and a confidence", async () => {
    const sources = [source, planted("gamma", ["p", "q"], "p")];
    const known = planted("beta-known", target.metrics, "z");
    const across = await predict({ source: sources, target, method: "hdp", confidence: 0.9 });
    expect(across.details.pairs).toEqual(["b → z", "p → z"]);
    expect((await predict({ source, target, known, method: "hdp" })).details.pairs).toEqual([
      "b → z",
      "z → z",
    ]);
  });

  test("says so when no pair passes the test", async () => {
    const { notes } = await predict({ source, target, method: "hdp", set: { cutoff: 1 } });
    expect(notes.join()).toContain("took the closest pair");
  });

  test("other methods point to it when few metrics or none are shared", async () => {
    await expect(predict({ source, target })).rejects.toThrow(/share no metric.*hdp/);
    const { notes } = await predict({ source, target: { ...target, metrics: ["w", "x", "y", "a"] } });
    expect(notes.join()).toMatch(/share almost no metrics, so the method sees only a\..*hdp/);
  });

  test("the matching is as heavy as the best of all", () => {
    const best = ([first, ...rest], taken = []) =>
      first
        ? Math.max(
            best(rest, taken),
            ...first.map((w, j) => (taken.includes(j) ? 0 : w + best(rest, [...taken, j]))),
          )
        : 0;
    const tables = fc
      .integer({ min: 1, max: 5 })
      .chain((width) =>
        fc.array(fc.array(fc.nat(9), { minLength: width, maxLength: width }), { minLength: 1, maxLength: 5 }),
      );
    const property = fc.property(tables, (rows) => {
      const chosen = [...heaviestMatching(fromRows(rows))];
      const used = chosen.filter((j) => j >= 0);
      expect(new Set(used).size).toBe(used.length);
      expect(chosen.reduce((total, j, i) => total + (rows[i][j] ?? 0), 0)).toBe(best(rows));
    });
    fc.assert(property, { seed: 1 });
  });

  test("the test's p is Kolmogorov's, and a column that parts the classes has a gain ratio of 1", () => {
    // The 5% and 50% points of Kolmogorov's distribution.
    expect(gapChance(0.13581, 200, 200)).toBeCloseTo(0.05, 4);
    expect(gapChance(0.082757, 200, 200)).toBeCloseTo(0.5, 4);
    expect(gainRatio(Float64Array.of(1, 2, 3, 4), Uint8Array.of(0, 0, 1, 1))).toBe(1);
  });
});

describe("with no source", () => {
  const target = generatedProject("gamma");

  test("the default ranks by its starting model, and says so", async () => {
    const result = await predict({ target });
    expect(result.notes.join()).toContain("starting model");
    const held = await predict({ source: generatedProject("alpha"), target, set: { penalty: 1e6 } });
    const logOdds = (own) => scoresOf(own).map((score) => Math.log(score / (1 - score)));
    expect(logOdds(result)).toEqual(
      logOdds(held).map((value) => expect.closeTo(value - logOdds(held)[0] + logOdds(result)[0], 5)),
    );
  });

  test("it learns from known rows, and other methods still ask for a source", async () => {
    const known = generatedProject("gamma-known", { rows: 40 });
    expect(scoresOf(await predict({ target, known }))).not.toEqual(scoresOf(await predict({ target })));
    await expect(predict({ target, method: "rank-logistic" })).rejects.toThrow("learns from other projects");
  });
});

describe("wide tables", () => {
  test("logistic regression finds the same model without factoring", () => {
    const { x, labels } = generatedProject("alpha");
    const problem = { y: labels.map(Number), weights: labels.map((_, i) => 1 + (i % 3)), penalty: 2 };
    const prior = [0.1, 0, 0, -0.1, 0, 0];
    const narrow = fitLogistic({ ...problem, x, prior });
    const wide = fitLogistic({ ...problem, x: joinColumns([x, zeros(x.rows, 2500)]), prior });
    expect([wide.intercept, ...wide.coefficients.slice(0, 6)]).toEqual(
      [narrow.intercept, ...narrow.coefficients].map((value) => expect.closeTo(value, 8)),
    );
  });

  test("the default takes 4,200 metrics", async () => {
    const [source, target] = ["alpha", "beta"].map((name) => {
      const { x, labels } = generatedProject(name, { rows: 60 });
      return projectOf(
        name,
        toRows(x).map((row, i) => Array.from({ length: 4200 }, (_, j) => row[j % 6] + ((i * j) % 7))),
        labels,
      );
    });
    const { metrics, accuracy } = await predict({ source, target });
    expect(metrics).toHaveLength(4200);
    expect(accuracy.method.measures.auc).toBeGreaterThan(0.7);
  });
});
