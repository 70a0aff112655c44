import fc from "fast-check";
import { expect, test } from "vitest";
import { confusionMeasures } from "../../src/measures/confusion.js";
import { judgeRanking } from "../../src/measures/judge.js";
import { effortsOf } from "../../src/measures/tie-groups.js";
import { auc } from "../../src/measures/order.js";
import { brierScore, calibrationError, coverageMeasures } from "../../src/measures/uncertainty.js";
import scipy from "../fixtures/statistics/scipy.json" with { type: "json" };

const judge = ({ y, size, ...ranking }, options) =>
  judgeRanking(y, { ...ranking, efforts: size ? effortsOf(size) : null }, options);
const measureRanking = (ranking) => judge(ranking).measures;

const near = (values) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, value === null ? null : expect.closeTo(value, 10)]),
  );

test.each(scipy.rankings)("measures agree with scikit-learn (%#)", ({ expected, brier, ...ranking }) => {
  expect(measureRanking(ranking)).toMatchObject(near(expected));
  expect(brierScore(ranking.y, ranking.scores)).toBeCloseTo(brier, 12);
});

test("a tie counts as half", () => {
  expect(auc([1, 0, 1, 0], [3, 2, 2, 1])).toBe(0.875);
});

test("the means of PD and 1 − PF", () => {
  expect(confusionMeasures({ tp: 9, fn: 1, fp: 6, tn: 4 })).toMatchObject(
    near({
      gMean: 0.6,
      gMeasure: 0.72 / 1.3,
      balance: 1 - Math.sqrt(0.37 / 2),
      wgMean: Math.exp((1.2 * Math.log(0.9) + Math.log(0.4)) / 2.2),
    }),
  );
});

test("effort measures, worked through", () => {
  // Lines read: 10, 30, 60, 100. Defects found: 0, 1, 1, 2. Areas: 0.5 (this order), 0.7 (best), 0.3 (worst).
  const ranking = { y: [0, 1, 0, 1], scores: [4, 3, 2, 1], flagged: [1, 1, 0, 0], size: [10, 20, 30, 40] };
  expect(measureRanking(ranking)).toMatchObject(
    near({ popt: 0.5, recallAt20: 0.25, openedAt20: 0.375, initialFalseAlarms: 1 }),
  );
  const curve = judge(ranking, { steps: 5 }).effortCurve;
  expect(curve.map(({ defects }) => defects)).toEqual([0, 0.25, 0.5, 0.5, 0.75, 1]);
});

test("equal scores are as good as a random order", () => {
  const ranking = { y: [1, 0, 0, 0], scores: [1, 1, 1, 1], flagged: [0, 0, 0, 0], size: [0, 5, 9, 30] };
  expect(measureRanking(ranking)).toMatchObject(
    near({ auc: 0.5, popt: 0.5, recallAt20: 0.2, initialFalseAlarms: 1.5 }),
  );
});

test("what is undefined is null", () => {
  const ranking = { y: [0, 0], scores: [1, 2], flagged: [0, 0] };
  const defined = (measures) => Object.keys(measures).filter((name) => measures[name] !== null);
  expect(defined(measureRanking(ranking))).toEqual(["pf"]);
  expect(defined(measureRanking({ y: [], scores: [], flagged: [], size: [] }))).toEqual([]);
  expect(measureRanking({ ...ranking, y: [0, 1] })).toMatchObject({ f1: 0, mcc: null, precision: null });
});

const rows = fc.array(fc.record({ y: fc.nat(1), score: fc.nat(4), size: fc.nat(30) }), { maxLength: 40 });

function measureRows(list) {
  const [y, scores, size] = ["y", "score", "size"].map((key) => list.map((row) => row[key]));
  return measureRanking({ y, scores, size, flagged: scores.map((score) => Number(score > 2)) });
}

test("no measure depends on the order of the rows", () => {
  const property = fc.property(rows, (list) => {
    expect(measureRows(list.toSorted((a, b) => a.y - b.y))).toEqual(near(measureRows(list)));
  });
  fc.assert(property, { seed: 1 });
});

test("Popt is 1 for the order by defects per line, and 0 for its reverse", () => {
  const property = fc.property(rows, (list) => {
    fc.pre(new Set(list.map(({ y }) => y)).size === 2);
    const density = effortsOf(list.map(({ size }) => size)).map((effort, i) => list[i].y / effort);
    const poptOf = (sign) => measureRows(list.map((row, i) => ({ ...row, score: sign * density[i] }))).popt;
    expect([poptOf(1), poptOf(-1)]).toEqual([expect.closeTo(1, 9), expect.closeTo(0, 9)]);
  });
  fc.assert(property, { seed: 1 });
});

test("calibration error weighs each bin by its rows", () => {
  expect(calibrationError([0, 1, 0, 1], [0.25, 0.25, 0.25, 1])).toBeCloseTo(0.75 * (1 / 3 - 0.25), 12);
});

test("an unsure verdict covers both classes", () => {
  expect(coverageMeasures([1, 1, 0, 0, 0], ["clean", "unsure", "clean", "unsure", "defective"])).toEqual(
    near({ coverage: 0.6, defectiveCoverage: 0.5, cleanCoverage: 2 / 3, unsure: 0.4 }),
  );
});
