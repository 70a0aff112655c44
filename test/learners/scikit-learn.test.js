import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { adaboost } from "../../src/parts/learners/adaboost.js";
import { logistic } from "../../src/parts/learners/logistic.js";
import { withBinned } from "../../src/parts/learners/trees/binned.js";
import { growTree } from "../../src/parts/learners/trees/grow.js";
import { sumLeaves } from "../../src/parts/learners/trees/tree.js";
import { column, fromRows, sliceRows, takeRows } from "../../src/math/matrix.js";
import { normalCdf } from "../../src/math/normal.js";
import { rbfTimes, writeRbfKernel } from "../../src/math/rbf.js";
import { componentBasis, domainContrast, transferComponents } from "../../src/parts/steps/tca/components.js";
import { tomek } from "../../src/parts/steps/tomek.js";

const fixture = JSON.parse(
  readFileSync(new URL("../fixtures/learners/scikit-learn.json", import.meta.url), "utf8"),
);
const x = fromRows(fixture.x);
const train = {
  x,
  y: Uint8Array.from(fixture.y),
  weights: Float64Array.from(fixture.weights),
  files: new Int32Array(x.rows),
};

function expectClose(actual, expected, digits) {
  expect(actual).toHaveLength(expected.length);
  expected.forEach((value, i) => expect(actual[i]).toBeCloseTo(value, digits));
}

test("a weighted tree has scikit-learn's root and leaves", () => {
  const tree = withBinned({ x, y: train.y }, { depth: 4 }, (binned) => {
    binned.weights.set(train.weights);
    binned.kernels.weighRoot();
    return growTree(binned, { depth: 4, leafValue: (share) => share });
  });
  expect([tree.column[0], tree.threshold[0]]).toEqual([fixture.tree.column, fixture.tree.threshold]);
  expectClose(sumLeaves([tree], x), fixture.tree.probabilities, 11);
});

test("AdaBoost has scikit-learn's error in all 50 rounds, and its probabilities", () => {
  const fitted = adaboost.fit({ train }, { trees: 50, depth: 3 });
  expectClose(fitted.errors, fixture.adaboost.errors, 11);
  expectClose(adaboost.score(fitted, { x }).scores, fixture.adaboost.probabilities, 11);
});

test("logistic regression has scikit-learn's coefficients", () => {
  const { coefficients, intercept } = logistic.fit({ train }, { penalty: 2, loss: "sum" });
  expectClose(
    [...coefficients, intercept],
    [...fixture.logistic.coefficients, fixture.logistic.intercept],
    8,
  );
});

test("Tomek links drop the rows that imbalanced-learn drops", () => {
  expect(fixture.tomekKept.length).toBeLessThan(x.rows);
  expect(tomek.run({ train }).x).toEqual(takeRows(x, fixture.tomekKept));
});

test("Pan's form has SciPy's eigenvalues and components", () => {
  const landmarks = sliceRows(x, 0, 61);
  const contrasts = [domainContrast(61, 40)];
  const basis = componentBasis((into) => writeRbfKernel(landmarks, 0.2, into), contrasts, 200);
  const { values, vectors } = transferComponents(basis, contrasts, "pan", 0.5)(4);
  expectClose(values, fixture.pan.values, 9);
  const z = rbfTimes(landmarks, landmarks, 0.2, vectors);
  fixture.pan.components.forEach((expected, j) => {
    const sign = Math.sign(z.data[j] * expected[0]);
    expectClose(
      column(z, j).map((value) => sign * value),
      expected,
      9,
    );
  });
});

test("Φ has SciPy's value far into the tail", () => {
  fixture.normal.z.forEach((z, i) =>
    expect(normalCdf(z) / fixture.normal.cdf[i]).toBeCloseTo(1, Math.abs(z) < 8 ? 13 : 9),
  );
});
