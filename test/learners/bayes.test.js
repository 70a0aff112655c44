import fc from "fast-check";
import { expect, test } from "vitest";
import { boost, firstGroups } from "../../src/parts/learners/bayes/boost.js";
import { logOdds } from "../../src/parts/learners/bayes/model.js";
import { classify } from "../../src/parts/learners/bayes/signs.js";
import { withBayesTable } from "../../src/parts/learners/bayes/table.js";
import { naiveBayes } from "../../src/parts/learners/naive-bayes.js";
import { fromRows } from "../../src/math/matrix.js";
import { dot, sum } from "../../src/math/vector.js";
import { generatedProject } from "../support/projects.js";
import { weightedTables } from "../support/tables.js";

test("the quick calls are the signs of the exact log-odds, however close to 0 those are", () => {
  const property = fc.property(
    weightedTables({ mostRows: 3000, mostColumns: 8 }),
    fc.nat(),
    ({ rows, y, weights }, pick) => {
      const x = fromRows(rows);
      const { model } = naiveBayes.fit({ train: { x, y, weights } });
      withBayesTable(x, x.rows, (table) => {
        // The prior is moved to put one row a hair from the boundary, on either side.
        const near = logOdds(model, table.columns)[pick % x.rows];
        for (const hair of [1e-9, -1e-9]) {
          const moved = { ...model, priorLogOdds: model.priorLogOdds - near + hair };
          table.calls.fill(1);
          classify(table, moved);
          expect(table.calls.join()).toBe(
            logOdds(moved, table.columns)
              .map((odds) => (odds > 0 ? 1 : -1))
              .join(),
          );
        }
      });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test("each estimated log-odds is within its row's doubt, also far up a metric's tail", () => {
  const property = fc.property(fc.nat(), (seed) => {
    const { x, labels } = generatedProject(`tails-${seed}`, { rows: 2000 });
    const weights = new Float64Array(x.rows).fill(1);
    const { model } = naiveBayes.fit({ train: { x, y: Uint8Array.from(labels, Number), weights } });
    withBayesTable(x, x.rows, (table) => {
      classify(table, model);
      const exact = logOdds(model, table.columns);
      const beyond = exact.filter((odds, row) => !(Math.abs(odds - table.odds[row]) <= table.doubts[row]));
      expect(beyond).toHaveLength(0);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

/** TCSBoost as the paper words it, one weight for each row. */
function plainAlphas(x, y, similar, [p1, p2, p3, p4, p5, p6, p7, p8]) {
  let weights = new Float64Array(x.rows).fill(1);
  const alphas = [];
  while (alphas.length < 30) {
    const total = sum(weights);
    weights = weights.map((weight) => (weight * x.rows) / total);
    const { flagged } = naiveBayes.score(naiveBayes.fit({ train: { x, y, weights } }), { x });
    const wrong = flagged.map((flag, i) => flag ^ y[i]);
    const error = Math.max(dot(weights, wrong) / x.rows, 1e-10);
    if (error >= 0.5) break;
    alphas.push(0.5 * Math.log((1 - error) / error));
    weights = weights.map((weight, i) => {
      const c = y[i] ? 1 : p1;
      const [right, mistaken] = similar(i) ? [p3 - p2 * c, p4 * c] : [p6 - p5 * c, p7 * c - p8];
      return weight * Math.exp(alphas.at(-1) * (wrong[i] ? mistaken : -right));
    });
  }
  return alphas;
}

test("boosting by groups gives the rounds of boosting row by row", () => {
  const costs = fc.array(
    fc.integer({ min: 1, max: 7 }).map((tenths) => tenths / 10),
    { minLength: 8, maxLength: 8 },
  );
  const property = fc.property(fc.nat(), costs, (seed, costs) => {
    const { x, labels } = generatedProject(`boost-${seed}`, { rows: 200 });
    const y = Uint8Array.from(labels, Number);
    const similar = (row) => row % 3 > 0;
    const rows = { groupOf: firstGroups(y, similar), weights: new Float64Array(x.rows).fill(1) };
    const { rounds } = withBayesTable(x, x.rows, (table) =>
      boost(table, rows, { costs, rounds: 30, lambda: 0.5 }),
    );
    const expected = plainAlphas(x, y, similar, costs);
    // Once a round is no better than chance, rounding decides when the loop ends.
    const telling = expected.filter((alpha) => alpha > 1e-9);
    expect(telling.length).toBeGreaterThan(0);
    expect(rounds.slice(0, telling.length).map(({ alpha }) => alpha)).toEqual(
      telling.map((alpha) => expect.closeTo(alpha, 7)),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});
