import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dependentRows } from "../../src/math/dependent-rows.js";
import { fitLogistic, linearScores, sigmoid } from "../../src/math/logistic.js";
import { fromRows, sliceRows, toRows } from "../../src/math/matrix.js";
import { refineMinimum } from "../../src/math/quasi-newton.js";
import { seededRandom } from "../../src/math/random.js";

/** Rows enough for the fit to start from a sample. `shape` turns a uniform number into a column's value. */
function tallProblem(columns, shape = (value) => value) {
  const random = seededRandom(3, columns);
  const draws = Array.from({ length: 9001 }, () => Array.from({ length: columns }, () => random()));
  return {
    x: fromRows(draws.map((values, i) => values.map((value, j) => shape(value, j, i)))),
    y: draws.map((values) => Number(random() < sigmoid(3 * values[0] - 2 * values.at(-1) - 2))),
    weights: draws.map((_, i) => (i < 50 ? 40 : i % 7 === 0 ? 0 : 1)),
    penalty: 0.5,
    prior: Array.from({ length: columns }, (_, j) => (j === 0 ? 1 : 0)),
  };
}

/** The objective's slopes, each against the spread of its column. At the minimum all are 0. */
function slopesAt(model, { x, y, weights, penalty, prior }) {
  const rows = toRows(x);
  const residuals = Array.from(linearScores(model, x), (z, i) => weights[i] * (sigmoid(z) - y[i]));
  const total = (term) => rows.reduce((sum, values, i) => sum + term(values, i), 0) / rows.length;
  const slopes = model.coefficients.map((own, j) => {
    const centre = total((values) => values[j]);
    const pull = (2 * penalty * (own - prior[j])) / rows.length;
    const spread = Math.sqrt(total((values) => (values[j] - centre) ** 2)) || 1;
    return (total((values, i) => residuals[i] * (values[j] - centre)) + pull) / spread;
  });
  return [...slopes, total((_, i) => residuals[i])];
}

describe("logistic regression on many rows", () => {
  test.each([
    ["one metric", 1],
    ["an even number of metrics", 4],
    ["an odd number", 7],
    ["a constant metric", 4, (value, j) => (j === 1 ? 5 : value)],
    ["a metric far from zero", 4, (value, j) => (j === 0 ? 1e6 + value : value)],
    ["a long tail", 4, (value) => Math.exp(12 * value)],
    [
      "a metric that only rows outside the sample have",
      4,
      (value, j, i) => (j === 1 ? 1e4 * (i % 3000 === 52) : value),
    ],
  ])("reaches the minimum with %s", (_, columns, shape) => {
    const problem = tallProblem(columns, shape);
    for (const slope of slopesAt(fitLogistic(problem), problem)) expect(slope).toBeCloseTo(0, 7);
  });

  test("gives the same model from several tables as from one", () => {
    const problem = tallProblem(5);
    const parts = [sliceRows(problem.x, 0, 3), sliceRows(problem.x, 3, 9001)];
    expect(fitLogistic({ ...problem, x: parts })).toEqual(fitLogistic(problem));
  });
});

describe("refining a minimum", () => {
  const bowl = ([a, b]) => Float64Array.of(2 * (a - 1) + 0.5 * (b + 2), 0.5 * (a - 1) + (b + 2));

  test("corrects a fair guess at the Hessian", () => {
    const found = refineMinimum(bowl, new Float64Array(2), (vector) => vector.map((own) => own / 2), 1e-20);
    expect([...found]).toEqual([expect.closeTo(1, 9), expect.closeTo(-2, 9)]);
  });

  test("gives up on a guess that points uphill", () => {
    expect(refineMinimum(bowl, new Float64Array(2), (vector) => vector.map((own) => -own), 1e-20)).toBeNull();
  });
});

describe("dependent rows", () => {
  test("the example", () => {
    const x = fromRows([
      [1, 0],
      [0, 1],
      [2, 3],
    ]);
    expect(dependentRows(x, 1e-7).map((weights) => [...weights])).toEqual([[-2, -3, 1]]);
  });

  test("a sum of earlier rows is found with its weights, and no other row is", () => {
    const factors = fc.array(fc.integer({ min: -5, max: 5 }), { minLength: 1, maxLength: 9 });
    const holds = (given, seed) => {
      fc.pre(given.some(Boolean));
      const random = seededRandom(seed);
      const free = [...given, 0].map(() => Array.from({ length: 21 }, () => random()));
      const total = free[0].map((_, j) => given.reduce((sum, factor, i) => sum + factor * free[i][j], 0));
      const found = dependentRows(fromRows(free.toSpliced(-1, 0, total)), 1e-7);
      expect(found.map((weights) => [...weights])).toEqual([
        [...given.map((factor) => expect.closeTo(-factor, 9)), 1, 0],
      ]);
    };
    fc.assert(fc.property(factors, fc.nat(), holds), { seed: 1 });
  });
});
