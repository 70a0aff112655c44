import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluate } from "../../src/index.js";
import { matchingRows } from "../../src/math/matching-rows.js";
import { fromRows, toRows } from "../../src/math/matrix.js";
import { resolveMethod } from "../../src/methods/resolve-method.js";
import { trialRunner } from "../../src/studies/run-trial.js";
import { temporaryFolder } from "../support/command.js";
import { projects, writeProject } from "./support.js";

test.each(["anchored-ranks", "rank-logistic", "naive-bayes"])(
  "%s scores each target of a study as it would with no work shared",
  async (method) => {
    const paths = projects({ rows: 150 });
    paths[2] = { ...paths[2], labels: paths[2].labels.map((label, row) => (row % 9 === 0 ? null : label)) };
    const { results, seed } = await evaluate({ paths, method, jobs: 1 });
    const arm = { recipe: await resolveMethod(method), design: "whole" };
    for (const target of paths) {
      const sources = paths.filter(({ name }) => name[0] !== target.name[0]);
      const { runs } = await trialRunner(sources, target, { seed, decision: {} })(arm, 0);
      const shared = results.find((result) => result.method === method && result.target === target.name);
      expect(shared.auc).toBe(runs[0].auc);
    }
  },
);

test("matching rows miss no pair that is equal in the given columns", () => {
  const table = fc.array(fc.array(fc.integer({ min: -1, max: 2 }), { minLength: 3, maxLength: 3 }), {
    minLength: 1,
  });
  const property = fc.property(table, table, fc.subarray([0, 1, 2]), (a, b, columns) => {
    const sharedBy = (rows, others) =>
      [...rows.keys()].filter((i) => others.some((other) => columns.every((j) => other[j] === rows[i][j])));
    const [ofA, ofB] = matchingRows(fromRows(a), fromRows(b), columns);
    expect(ofA).toEqual(expect.arrayContaining(sharedBy(a, b)));
    expect(ofB).toEqual(expect.arrayContaining(sharedBy(b, a)));
  });
  fc.assert(property, { seed: 1 });
});

test("a study does not depend on the order of a file's columns", async () => {
  const reversed = ({ metrics, x, ...rest }) => ({
    ...rest,
    metrics: metrics.toReversed(),
    x: fromRows(toRows(x).map((cells) => cells.toReversed())),
  });
  const studyOf = (tables) => {
    const folder = temporaryFolder();
    return evaluate({ paths: tables.map((table) => writeProject(folder, table)), jobs: 1 });
  };
  const tables = projects({ rows: 80 });
  const { files, results } = await studyOf(tables);
  expect(await studyOf(tables.map(reversed))).toMatchObject({ files, results });
});
