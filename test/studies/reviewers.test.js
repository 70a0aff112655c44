// What reviewers ask of a study: counts of bugs, tests per line, Scott-Knott ESD and importance.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { evaluate, measure, predict } from "../../src/index.js";
import { toRows } from "../../src/math/matrix.js";
import { bugMeasuresOf, effortMeasuresOf } from "../../src/measures/effort.js";
import { tieGroups } from "../../src/measures/tie-groups.js";
import { generatedProject, projectOf } from "../support/projects.js";

const counted = (project) => ({
  ...project,
  bugs: Float64Array.from(project.labels, (label, i) => (label ? 1 + (i % 4) : 0)),
});
const paths = ["alpha", "beta", "gamma"].map((name) => generatedProject(name));

describe("measures that count bugs", () => {
  test("a worked example", async () => {
    // Read in order, 3 of 4 bugs lie in the first 20 of 100 lines. The area under the curve is 0.7 and, at best, 0.85.
    const { bugPopt, bugRecallAt20 } = await measure({
      defective: [1, 0, 1],
      bugs: [3, 0, 1],
      scores: [3, 2, 1],
      sizes: [20, 60, 20],
    });
    expect(bugRecallAt20).toBe(0.75);
    expect(bugPopt).toBeCloseTo(1 - (0.85 - 0.7) / (0.85 - 0.15), 12);
  });

  test("they equal the usual ones when no module has two bugs", () => {
    const rows = fc.array(fc.tuple(fc.nat(1), fc.nat(5), fc.integer({ min: 1, max: 50 })), { maxLength: 20 });
    const property = fc.property(rows, (drawn) => {
      const [y, scores, efforts] = [0, 1, 2].map((j) =>
        Float64Array.from([[1, 0, 3], [0, 1, 4], ...drawn], (row) => row[j]),
      );
      const { popt, recallAt20 } = effortMeasuresOf(tieGroups(y, scores, efforts), y, efforts);
      expect(bugMeasuresOf(tieGroups(y, scores, efforts), y, efforts)).toEqual({
        bugPopt: expect.closeTo(popt, 9),
        bugRecallAt20: recallAt20,
      });
    });
    fc.assert(property, { seed: 1 });
  });

  test("a study tests on them only where labels count, and agrees with predict", async () => {
    const compared = ({ comparisons }) => comparisons.map(({ measure }) => measure);
    const [flags, counts] = [await evaluate({ paths }), await evaluate({ paths: paths.map(counted) })];
    expect(compared(flags)).toContain("perLinePopt");
    expect(compared(flags)).not.toContain("bugPopt");
    expect(compared(counts)).toContain("perLineBugRecallAt20");
    expect(counts.comparisons[0].standings.map(({ esdGroup }) => esdGroup)).toContain(1);
    const { accuracy } = await predict({ source: paths.slice(1), target: counted(paths[0]) });
    const result = counts.results.find(({ method, target }) => method !== "size" && target === "alpha");
    expect(result.bugPopt).toBeCloseTo(accuracy.method.measures.bugPopt, 12);
    expect(result.bugPopt).not.toBe(result.popt);
  });
});

describe("importance", () => {
  // Each project has noise of its own, or its rows would be those of the others.
  const planted = ({ name, x }, place) => {
    const rows = toRows(x).map(([loc], i) => [
      loc,
      (i * 37) % 101,
      5,
      (i * (53 + 6 * place) + 7 * place) % 89,
    ]);
    return projectOf(
      name,
      rows,
      rows.map((row, i) => row[1] + (i % 40) > 80),
      ["loc", "cause", "constant", "noise"],
    );
  };
  const [source, target] = paths.map(planted);

  test.each(["rank-logistic", "random-forest"])("%s finds the planted cause", async (method) => {
    const { importance } = await predict({ source, target, method, importance: true });
    expect(importance[0]).toEqual({ metric: "cause", aucLost: expect.closeTo(0.45, 1) });
    expect(importance.find(({ metric }) => metric === "constant").aucLost).toBe(0);
  });

  test("the short way for weighted sums gives what scoring again does", async () => {
    // Selecting every metric changes no score, and rules the short way out.
    const options = { source: paths[0], target: paths[1], method: "rank-logistic", importance: true };
    const long = await predict({ ...options, set: { select: "mrmr", metrics: 6 } });
    expect((await predict(options)).importance).toEqual(
      long.importance.map((one) => ({ ...one, aucLost: expect.closeTo(one.aucLost, 9) })),
    );
  });

  test("a study groups each method's metrics, and size rests on size alone", async () => {
    const { importance } = await evaluate({
      paths: paths.map(planted),
      method: "rank-logistic",
      importance: true,
    });
    expect(importance[0]).toMatchObject({ method: "rank-logistic", metric: "cause", esdGroup: 1 });
    expect(importance.filter(({ method, aucLost }) => method === "size" && aucLost !== 0)).toMatchObject([
      { metric: "loc" },
    ]);
  });

  test("needs the target's labels", () =>
    expect(predict({ source, target: { ...target, labels: null }, importance: true })).rejects.toThrow(
      "both defective and clean",
    ));
});

test("hdp runs in a study whose projects share no metric", async () => {
  const renamed = paths.map((project) => ({
    ...project,
    metrics: project.metrics.map((name) => project.name + name),
  }));
  const { results } = await evaluate({ paths: renamed, method: "hdp", protocol: "pairs" });
  expect(results.filter(({ method, auc }) => method === "hdp" && auc > 0.6)).toHaveLength(6);
});
