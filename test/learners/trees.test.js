import fc from "fast-check";
import { expect, test } from "vitest";
import { adaboost } from "../../src/learners/adaboost.js";
import { withBinned } from "../../src/learners/trees/binned.js";
import { growTree, weighRoot } from "../../src/learners/trees/grow.js";
import { fromRows } from "../../src/math/matrix.js";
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

function exhaustiveGain(table, members) {
  const gains = members.flatMap((i) =>
    table.rows[i].map((value, column) => gainOf(table, members, sides(table, members, column, value))),
  );
  return Math.max(...gains);
}

test("every node of a histogram tree has the best gain that an exhaustive search finds", () => {
  const property = fc.property(weightedTables({ mostRows: 150 }), (table) => {
    const tree = withBinned(fromRows(table.rows), table.y, 3, (binned) => {
      binned.weights.set(table.weights);
      weighRoot(binned);
      return growTree(binned, { depth: 3, leafValue: (share) => share });
    });
    const check = (node, members, level) => {
      if (level === 3) return;
      const left = tree.left[node];
      const parts = left ? sides(table, members, tree.column[node], tree.threshold[node]) : [members, []];
      expect(gainOf(table, members, parts)).toBeCloseTo(exhaustiveGain(table, members), 8);
      if (left) parts.forEach((part, side) => check(left + side, part, level + 1));
    };
    check(
      0,
      [...table.rows.keys()].filter((i) => table.weights[i] > 0),
      0,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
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
