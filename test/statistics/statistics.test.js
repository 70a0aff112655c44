import fc from "fast-check";
import { describe as suite, expect, test } from "vitest";
import { comparePaired } from "../../src/statistics/compare-paired.js";
import { describe, meanInterval, pearson } from "../../src/statistics/describe.js";
import { a12, cliffsDelta } from "../../src/statistics/effect-size.js";
import { friedman, nemenyi } from "../../src/statistics/friedman.js";
import { holm } from "../../src/statistics/holm.js";
import { scottKnott, scottKnottEsd } from "../../src/statistics/scott-knott.js";
import { rankSum, signedRank } from "../../src/statistics/wilcoxon.js";
import esd from "../fixtures/statistics/scott-knott-esd.json" with { type: "json" };
import scipy from "../fixtures/statistics/scipy.json" with { type: "json" };
import { describeShared, readSharedCsv } from "../support/shared.js";

const near = (value, digits = 6) => expect.closeTo(value, digits);

test("Scott-Knott ESD gives the groups of its authors' R package", () => {
  expect(esd.map(({ samples }) => scottKnottEsd(samples))).toEqual(esd.map(({ groups }) => groups));
  expect(
    scottKnottEsd([
      [1, 1],
      [2, 2],
      [1, 1],
    ]),
  ).toEqual([2, 1, 2]);
});

suite("against SciPy", () => {
  test.each(scipy.signedRank)("signed-rank, $method, ties $tied, $zeros", ({ a, b, method, zeros, w, p }) => {
    for (const [alternative, expected] of Object.entries(p)) {
      expect(signedRank(a, b, { alternative, method, zeros })).toMatchObject({ w, p: near(expected, 12) });
    }
  });

  test.each(scipy.rankSum)("rank-sum, $method, ties $tied", ({ a, b, method, u, p, delta }) => {
    for (const [alternative, expected] of Object.entries(p)) {
      expect(rankSum(a, b, { alternative, method })).toMatchObject({ u, p: near(expected, 12) });
    }
    expect(cliffsDelta(a, b)).toBeCloseTo(delta, 12);
  });

  test.each(scipy.moments)("moments, interval and r (%#)", ({ a, b, mean, sd, median, r, p, low, high }) => {
    expect(describe([null, ...a])).toEqual({ mean: near(mean), sd: near(sd), median: near(median) });
    expect(meanInterval(a)).toEqual({ low: near(low), high: near(high) });
    expect(pearson(a, b)).toEqual({ r: near(r, 12), p: near(p) });
  });

  test.each(scipy.blocks)("Friedman, Nemenyi and Scott-Knott (%#)", ({ samples, ...expected }) => {
    const { statistic, p, meanRanks } = friedman(samples);
    expect([statistic, p]).toEqual([near(expected.statistic), near(expected.p)]);
    expect(meanRanks).toEqual(expected.meanRanks.map((rank) => near(rank)));
    const after = nemenyi(meanRanks, samples[0].length);
    expect(after.criticalDifference).toBeCloseTo(expected.criticalDifference, 4);
    expect(after.p[0]).toEqual(expected.againstFirst.map((value) => near(value)));
    expect(scottKnott(samples)).toEqual(expected.groups);
  });
});

test("the examples in the comments hold", () => {
  expect(signedRank([3, 5, 9], [2, 3, 6], { alternative: "greater" }).p).toBe(1 / 8);
  expect(a12([2, 3], [1, 2])).toBe(0.875);
  expect(holm([0.04, 0.01, 0.03])).toEqual([near(0.06), near(0.03), near(0.06)]);
});

test("equal samples show no difference", () => {
  const same = [0.7, 0.8, 0.6];
  for (const method of ["exact", "approximate"]) {
    expect(signedRank(same, same, { method })).toMatchObject({ n: 0, p: 1, rankBiserial: null });
    expect(rankSum([1, 1], [1, 1, 1], { method }).p).toBe(1);
  }
  expect(friedman([same, same, same])).toEqual({ statistic: 0, p: 1, meanRanks: [2, 2, 2] });
  expect(scottKnott([same, same, same])).toEqual([1, 1, 1]);
  expect(comparePaired([0.1 + 0.2, 1], [0.3, 1])).toMatchObject({ n: 0, cliffsDelta: 0 });
});

test("what is undefined is null", () => {
  expect(describe([null])).toEqual({ mean: null, sd: null, median: null });
  expect(meanInterval([1])).toBeNull();
  expect(pearson([0.1, 0.1, 0.1], [1, 2, 3])).toBeNull();
});

test("swapping the samples swaps the tails", () => {
  const pairs = fc.array(fc.tuple(fc.nat(5), fc.nat(5)), { minLength: 1, maxLength: 60 });
  const property = fc.property(pairs, (values) => {
    const [a, b] = [0, 1].map((side) => values.map((pair) => pair[side]));
    for (const run of [signedRank, rankSum]) {
      expect(run(a, b, { alternative: "less" }).p).toBeCloseTo(run(b, a, { alternative: "greater" }).p, 12);
    }
  });
  fc.assert(property, { seed: 1 });
});

describeShared("the TCA paper's statistics", () => {
  test("follow from its own AUCs, as printed", () => {
    const pairs = readSharedCsv("expected", "tca_paper_table6.csv");
    const [printed] = readSharedCsv("expected", "tca_paper_table2b.csv");
    const [tca, none] = ["tca_auc", "no_tca_auc"].map((column) => pairs.map((pair) => pair[column]));
    expect(comparePaired(tca, none, { alternative: "greater" })).toMatchObject({
      w: printed.w,
      p: near(printed.p, 4),
      rankBiserial: near(printed.rank_biserial, 3),
      cliffsDelta: near(printed.cliffs_d, 3),
      effect: printed.effect.toLowerCase(),
    });
    expect(meanInterval(tca)).toEqual({ low: near(printed.ci_low, 3), high: near(printed.ci_high, 3) });
  });
});
