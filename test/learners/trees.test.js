import fc from "fast-check";
import { expect, test } from "vitest";
import { adaboost, growBoosted } from "../../src/parts/learners/adaboost.js";
import { growBagged } from "../../src/parts/learners/bagging.js";
import { withBinned } from "../../src/parts/learners/trees/binned.js";
import { growTree } from "../../src/parts/learners/trees/grow.js";
import { sumLeaves } from "../../src/parts/learners/trees/tree.js";
import { fromRows } from "../../src/math/matrix.js";
import { sampleIndices, seededRandom } from "../../src/math/random.js";
import { sum } from "../../src/math/vector.js";
import { weightedTables } from "../support/tables.js";

/** The weighted Gini impurity of some rows, times their weight. */
function impurity({ y, weights }, members) {
  const byClass = [0, 0];
  for (const i of members) byClass[y[i]] += weights[i];
  return (2 * byClass[0] * byClass[1]) / (byClass[0] + byClass[1]) || 0;
}

const sides = ({ rows }, members, column, threshold) => [
  members.filter((i) => rows[i][column] <= threshold),
  members.filter((i) => rows[i][column] > threshold),
];

const gainOf = (table, members, parts) =>
  impurity(table, members) - impurity(table, parts[0]) - impurity(table, parts[1]);

function exhaustiveGain(table, members, columns) {
  const gains = members.flatMap((i) =>
    columns.map((j) => gainOf(table, members, sides(table, members, j, table.rows[i][j]))),
  );
  return Math.max(...gains);
}

/** Grows a tree, and holds each node to an exhaustive search of the columns that it could split. */
function checkTree(table, depth, drawn) {
  const x = fromRows(table.rows);
  const [draws, random] = [[], seededRandom("columns")];
  const drawColumns = (into) => {
    into.set(sampleIndices(x.columns, into.length, random));
    draws.push(drawn ? [...into] : [...table.rows[0].keys()]);
  };
  const tree = withBinned({ x, y: table.y }, { depth, drawn: Math.min(drawn, x.columns) }, (binned) => {
    binned.weights.set(table.weights);
    binned.kernels.weighRoot();
    return growTree(binned, { depth, drawColumns, leafValue: (share) => share });
  });
  const weightOf = (members) => sum(members.map((i) => table.weights[i]));
  const check = (node, members, level) => {
    const left = tree.left[node];
    const parts = left ? sides(table, members, tree.column[node], tree.threshold[node]) : [members, []];
    if (level < depth)
      expect(gainOf(table, members, parts)).toBeCloseTo(exhaustiveGain(table, members, draws.shift()), 8);
    if (left) return parts.forEach((part, side) => check(left + side, part, level + 1));
    expect(tree.value[node]).toBeCloseTo(weightOf(members.filter((i) => table.y[i])) / weightOf(members), 9);
  };
  check(
    0,
    [...table.rows.keys()].filter((i) => table.weights[i] > 0),
    0,
  );
}

test("every node of a histogram tree has the best gain that an exhaustive search finds", () => {
  const property = fc.property(weightedTables({ mostRows: 150 }), (table) => checkTree(table, 3, 0));
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test("so has every node of a deep tree, among the columns that it drew", () => {
  const tables = weightedTables({ mostRows: 200, mostColumns: 9 });
  const property = fc.property(tables, fc.integer({ min: 1, max: 6 }), (table, drawn) =>
    checkTree(table, 12, drawn),
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("drawing every column gives the trees of bagging, ties included", () => {
  const property = fc.property(weightedTables({ mostRows: 3000, mostColumns: 6 }), ({ rows, y }) => {
    const [x, weights] = [fromRows(rows), new Float64Array(y.length).fill(1)];
    const drawColumns = (into) => into.set([...into.keys()].reverse());
    const [all, drawn] = [0, x.columns].map((count) =>
      withBinned({ x, y }, { depth: 15, drawn: count }, (binned) =>
        growBagged(binned, weights, { trees: 2, depth: 15, drawColumns }, seededRandom("bags")),
      ),
    );
    expect(drawn).toEqual(all);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("AdaBoost stops at a perfect tree, and scores 0.5 when no tree beats chance", () => {
  const x = fromRows([[1], [1], [2], [2]]);
  const scoresOf = (labels) => {
    const fitted = adaboost.fit(
      { train: { x, y: Uint8Array.from(labels), weights: new Float64Array(4).fill(1) } },
      { trees: 9, depth: 2 },
    );
    return [fitted.errors, [...adaboost.score(fitted, { x }).flagged]];
  };
  expect(scoresOf([0, 0, 1, 1])).toEqual([[0], [0, 0, 1, 1]]);
  expect(scoresOf([0, 1, 0, 1])).toEqual([[], [0, 0, 0, 0]]);
});

test("boosting gives its own rows the log-odds that its trees give them", () => {
  const property = fc.property(weightedTables({ mostRows: 300 }), ({ rows, y, weights }) => {
    const x = fromRows(rows);
    const { fitted, logOdds } = withBinned({ x, y }, { depth: 2 }, (binned) =>
      growBoosted(binned, weights, 12, 2),
    );
    sumLeaves(fitted.trees, x).forEach((expected, i) => {
      if (weights[i] > 0) expect(logOdds[i]).toBeCloseTo(expected, 12);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a row goes right exactly when it is above the threshold, whatever the signs", () => {
  const value = fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.constantFrom(0, -0, 1, -1));
  const property = fc.property(
    fc.array(value, { minLength: 1, maxLength: 700, size: "max" }),
    value,
    (values, threshold) => {
      const stump = {
        depth: 3,
        column: [1, 0, 0],
        threshold: [threshold, 0, 0],
        left: [1, 0, 0],
        value: [0, 2, 5],
      };
      const sums = sumLeaves([stump, stump], fromRows(values.map((own) => [7, own])));
      expect([...sums]).toEqual(values.map((own) => (own > threshold ? 10 : 4)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a bootstrap draws as many times as there are rows, each row as often as chance gives", () => {
  const [rows, samples] = [101, 2000];
  const x = fromRows(Array.from({ length: rows }, (_, i) => [i]));
  const [drawn, random] = [new Float64Array(rows), seededRandom("bootstrap")];
  let leftOut = 0;
  withBinned({ x, y: new Uint8Array(rows) }, { depth: 1 }, (binned) => {
    for (let sample = 0; sample < samples; sample++) {
      growBagged(binned, new Float64Array(rows).fill(2), { trees: 1, depth: 1 }, random);
      expect(sum(binned.weights)).toBe(2 * rows);
      drawn.forEach((_, i) => (drawn[i] += binned.weights[i] / 2));
      leftOut += drawn.filter((_, i) => binned.weights[i] === 0).length;
    }
  });
  // Five standard deviations.
  expect(Math.max(...drawn.map((count) => Math.abs(count - samples)))).toBeLessThan(5 * Math.sqrt(samples));
  expect(leftOut / (rows * samples)).toBeCloseTo((1 - 1 / rows) ** rows, 2);
});
