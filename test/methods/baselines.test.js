// test/fixtures/baselines/generate.py says where each outside value comes from.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { TARGET_FILE } from "../../src/parts/contracts/data.js";
import { entropyCuts } from "../../src/math/information.js";
import { fromRows, toRows, zeros } from "../../src/math/matrix.js";
import { permutation, seededRandom } from "../../src/math/random.js";
import { distinctRows, sortRows, spreadIndices } from "../../src/math/rows.js";
import { dot, mean, range } from "../../src/math/vector.js";
import { auc } from "../../src/measures/order.js";
import { poseProblem } from "../../src/methods/problem.js";
import { traitsOf } from "../../src/methods/recipe.js";
import { SUPERVISED_BASELINES } from "../../src/methods/recipes/baselines.js";
import { UNSUPERVISED_BASELINES } from "../../src/methods/recipes/unsupervised.js";
import { resolveMethod } from "../../src/methods/resolve-method.js";
import { runRecipe } from "../../src/methods/run-recipe.js";
import { pearson } from "../../src/statistics/describe.js";
import { adasyn, borderlineSmote } from "../../src/parts/steps/hard-rows.js";
import { nearestFans } from "../../src/parts/steps/nearest-fans.js";
import { characterOf, chooseNormalisation } from "../../src/parts/steps/normalise-by-rules.js";
import { generatedProject, projectOf } from "../support/projects.js";

const peers = JSON.parse(readFileSync(new URL("../fixtures/baselines/peers.json", import.meta.url), "utf8"));
const sources = peers.sources.map(({ x, y }, i) => projectOf(`source${i}`, x, y.map(Boolean)));
const target = projectOf("target", peers.target.x, null);
const problem = poseProblem(sources, target);
const known = {
  rows: range(peers.target.known),
  y: Uint8Array.from(peers.target.y.slice(0, peers.target.known)),
};

const run = async (method, { set, on = problem, ...options } = {}) =>
  runRecipe(await resolveMethod(method, set), on, options);
const alone = (rows) => poseProblem([], projectOf("target", rows, null));
const closeTo = (values, digits) => values.map((value) => expect.closeTo(value, digits));

function trainingOf(rows, y, files = y.map(() => 0)) {
  const weights = new Float64Array(y.length).fill(1);
  return { x: fromRows(rows), y: Uint8Array.from(y), weights, files: Int32Array.from(files) };
}

test.each(Object.keys(peers.scores))("%s gives the scores of Python's libraries", async (method) => {
  const { scores } = await run(method, method === "tradaboost" ? { known } : {});
  expect([...scores]).toEqual(closeTo(peers.scores[method], 5));
});

test("random-forest grows forests like scikit-learn's", async () => {
  const { scores } = await run("random-forest", { set: { trees: 3000, weight: "none" } });
  // Each mean of 3,000 votes has a standard error of at most 0.009.
  expect(mean(scores.map((score, i) => Math.abs(score - peers.forest[i])))).toBeLessThan(0.013);
});

test("manual-up flags the smaller half", async () => {
  const { scores, flagged } = await run("manual-up", { on: alone([[30], [10], [40], [20]]) });
  expect([[...scores], [...flagged]]).toEqual([
    [-30, -10, -40, -20],
    [0, 1, 0, 1],
  ]);
});

const WITHOUT_KNOWN = [...SUPERVISED_BASELINES, ...UNSUPERVISED_BASELINES]
  .filter((method) => !traitsOf(method).needsKnown)
  .map(({ name }) => name);

test.each(WITHOUT_KNOWN)("%s does not depend on the order of the target's rows", async (method) => {
  const rows = toRows(generatedProject("tied", { rows: 600 }).x).map((row) => row.map((value) => value >> 2));
  const order = Array.from(permutation(rows.length, seededRandom("order")));
  const scoresOf = async (own) => {
    const on = poseProblem(sources, projectOf("target", own, null));
    return (await run(method, { on, set: method === "spectral" ? { nodes: 100 } : {} })).scores;
  };
  const scores = await scoresOf(rows);
  const shuffled = await scoresOf(order.map((i) => rows[i]));
  expect([...shuffled]).toEqual(
    closeTo(
      order.map((i) => scores[i]),
      7,
    ),
  );
  expect(new Set(scores).size).toBeLessThanOrEqual(new Set(rows.map(String)).size);
});

test("random is uniform, follows the seed, and knows nothing of size or place", async () => {
  const on = alone(Array.from({ length: 10_000 }, (_, i) => [i, 1]));
  const [{ scores }, other] = [await run("random", { on }), await run("random", { on, seed: 7 })];
  const sorted = scores.toSorted();
  // Kolmogorov's bound at the 0.1% level, and about 3.5 standard errors for the other two.
  expect(Math.max(...sorted.map((score, i) => Math.abs(score - i / 10_000)))).toBeLessThan(0.0195);
  const firstHalf = range(10_000).map((i) => i < 5000);
  expect(Math.abs(auc(firstHalf, scores) - 0.5)).toBeLessThan(0.02);
  expect(Math.abs(pearson([...scores], [...other.scores]).r)).toBeLessThan(0.035);
});

test("cla flags the upper half of the clusters, not of the rows", async () => {
  // Every median is 1, and the counts are 0, 0, 0, 0, 1, 2 and 3.
  const rows = [...Array.from({ length: 4 }, () => [1, 1, 1]), [2, 1, 1], [2, 2, 1], [2, 2, 2]];
  expect([...(await run("cla", { on: alone(rows) })).flagged]).toEqual([0, 0, 0, 0, 0, 1, 1]);
});

test("spectral ranks alike from a sample of the rows", async () => {
  const on = poseProblem([], generatedProject("large", { rows: 1500 }));
  const [whole, sampled] = [
    await run("spectral", { on }),
    await run("spectral", { on, set: { nodes: 400 } }),
  ];
  expect(pearson([...whole.scores], [...sampled.scores]).r).toBeGreaterThan(0.99);
});

test("bellwether picks the source that scikit-learn's models pick, among at most 200", async () => {
  const { source, gMeasure } = peers.bellwether;
  expect((await run("bellwether")).model.details.bellwether).toEqual({
    source,
    gMeasure: expect.closeTo(gMeasure, 10),
  });
  const many = Array.from({ length: 201 }, (_, i) => ({ ...sources[3], name: `copy${i}` }));
  await expect(run("bellwether", { on: poseProblem(many, target) })).rejects.toThrow("at most 200 sources");
});

test.each(["coral", "tca-plus", "tradaboost"])("%s refuses more than 500 metrics", async (method) => {
  const [source, wide] = ["a", "b"].map((name) => generatedProject(name, { rows: 30, columns: 501 }));
  await expect(run(method, { on: poseProblem([source], wide), known })).rejects.toThrow(
    "at most 500 metrics",
  );
});

test("entropy cuts stop where a cut costs more than it tells", () => {
  expect(entropyCuts([1, 2, 3, 4], [0, 0, 1, 1])).toEqual([2.5]);
  expect(entropyCuts([1, 2, 3, 4], [0, 1, 0, 1])).toEqual([]);
  const bands = Array.from(range(90), (i) => Number(i >= 30 && i < 60));
  expect(entropyCuts(range(90), bands)).toEqual([29.5, 59.5]);
});

test("rows are sorted, merged and sampled", () => {
  const { x, counts } = distinctRows(
    sortRows(fromRows(["21", "13", "21", "12"].map((row) => row.split("")))),
  );
  expect([toRows(x).map(String), [...counts]]).toEqual([
    ["1,2", "1,3", "2,1"],
    [1, 1, 2],
  ]);
  expect([...spreadIndices(10, 2)]).toEqual([2, 7]);
});

describe("the Peters filter", () => {
  test("keeps the rows that SciPy's distances pick", () => {
    const logged = (x) => ({ ...x, data: x.data.map(Math.log) });
    const train = { ...problem.train, x: logged(problem.train.x) };
    const kept = nearestFans.run({ train, target: { x: logged(problem.target.x) } });
    expect(toRows(kept.x)).toEqual(peers.peters.map((i) => toRows(train.x)[i]));
  });

  test("refuses more than 200,000 rows", () => {
    const task = { train: trainingOf([[1], [2]], [0, 1]), target: { x: zeros(200_001, 1) } };
    expect(() => nearestFans.run(task)).toThrow("at most 200,000 rows");
  });

  test("keeps equally near fans, and every known row", () => {
    const train = trainingOf([[1], [1], [3], [8], [50]], [0, 1, 0, 1, 1], [0, 0, 0, 0, TARGET_FILE]);
    const kept = nearestFans.run({ train, target: { x: fromRows([[0], [10], [99]]) } });
    expect([...kept.x.data]).toEqual([1, 1, 8, 50]);
  });
});

describe("TCA+", () => {
  test("measures distances as SciPy does", () => {
    const figures = [problem.train.x, problem.target.x].flatMap((x) => Object.values(characterOf(x)));
    expect(figures).toEqual(closeTo(peers.characters.flatMap(Object.values), 7));
  });

  test("estimates the distances of a large table", () => {
    // Among the numbers 0 to n − 1 the mean is (n + 1) / 3, and the variance (n + 1)(n − 2) / 18.
    const n = 5000;
    const { mean: middle, deviation, least, most } = characterOf(fromRows(Array.from(range(n), (i) => [i])));
    const shares = [middle / ((n + 1) / 3), deviation / Math.sqrt(((n + 1) * (n - 2)) / 18), least, most / n];
    expect(shares).toEqual(closeTo([1, 1, 1, 1], 1.5));
  });

  test.each([
    ["none", { rows: 900, mean: 10.9, deviation: 9.1 }],
    ["min-max", { rows: 161, mean: 20, least: 0.3, most: 81 }],
    ["z-score of the sources", { rows: 99, deviation: 17 }],
    ["z-score of the sources", { rows: 101, deviation: 3 }],
    ["z-score of the target", { rows: 101, deviation: 17 }],
    ["z-score of the target", { rows: 99, deviation: 3 }],
    ["z-score", { rows: 161, deviation: 15, most: 81 }],
  ])("picks %s for %j", (option, changes) => {
    const source = { rows: 100, mean: 10, deviation: 10, least: 1, most: 50 };
    expect(chooseNormalisation(source, { ...source, ...changes })).toBe(option);
  });

  test("solves the kernel's eigenproblem where the two sides' means differ", async () => {
    const steps = [{ kind: "log" }, { kind: "linear-tca", k: 2, mu: 50 }];
    const { scores } = await run({ name: "unscaled", steps, learner: { kind: "logistic" } });
    expect([...scores]).toEqual(closeTo(peers.unscaledTca, 5));
  });
});

test("mRMR picks metrics as scikit-learn's mutual information does", async () => {
  const { model, transformed } = await run("rank-logistic", {
    set: { normalise: "standardise", select: "mrmr", metrics: 4 },
  });
  const names = peers.mrmr.map((j) => target.metrics[j]);
  expect([model.details.selected, transformed.metrics]).toEqual([names, names]);
});

describe("oversampling", () => {
  const { train } = problem;
  const rows = toRows(train.x);
  const settings = { neighbours: 5, amount: "balance", "border-neighbours": 10 };

  function added(step, own) {
    const notes = [];
    let draws = 0;
    const context = {
      // Sweeps from 0 to 1 in even steps, so that every row that can be drawn is.
      random: () => () => (draws++ % 80) / 80,
      once: (_, __, compute) => compute(),
      note: (text) => notes.push(text),
    };
    // A new row inherits its parent's file, so a file for each row shows the parents.
    const grown = step.run({ train: { ...own, files: range(own.y.length) } }, settings, context);
    const from = own.y.length;
    return { parents: [...grown.files.subarray(from)], y: [...grown.y.subarray(from)], notes };
  }

  function liesTowardsRareRow(point, parent) {
    const from = (row) => row.map((value, j) => value - rows[parent][j]);
    const step = from(point);
    return rows.some((row, i) => {
      const edge = from(row);
      const cosine = dot(step, edge) / Math.sqrt(dot(step, step) * dot(edge, edge));
      return train.y[i] === 1 && cosine > 1 - 1e-9;
    });
  }

  test("Borderline-SMOTE grows from the rows that imbalanced-learn finds in danger", () => {
    const { parents, y } = added(borderlineSmote, train);
    expect(y).toEqual(Array.from({ length: peers.borderline.added }, () => 1));
    expect(new Set(parents)).toEqual(new Set(peers.borderline.border));
  });

  test("ADASYN gives each row as many children as imbalanced-learn does", () => {
    const { parents } = added(adasyn, train);
    expect(parents).toHaveLength(peers.adasyn.length);
    expect(parents.filter((parent, i) => !liesTowardsRareRow(peers.adasyn[i], parent))).toEqual([]);
  });

  test.each([borderlineSmote, adasyn])("$kind still balances classes that lie far apart", (step) => {
    const y = Array.from(range(60), (i) => Number(i < 20));
    const apart = trainingOf(
      y.map((label, i) => [1000 * label + i]),
      y,
    );
    const { parents, notes } = added(step, apart);
    expect([parents.length, notes.length]).toEqual([20, 1]);
  });
});
