import { expect, test } from "vitest";
import { readProject, readProjects } from "../../src/tables/read-project.js";
import { naiveBayes } from "../../src/parts/learners/naive-bayes.js";
import { rescale, standardScalings } from "../../src/math/columns.js";
import { sigmoid } from "../../src/math/logistic.js";
import { fromRows, stackRows, takeRows } from "../../src/math/matrix.js";
import { mmd } from "../../src/math/mmd.js";
import { rbfTimes, writeRbfKernel } from "../../src/math/rbf.js";
import { confusion } from "../../src/measures/confusion.js";
import { poseProblem } from "../../src/methods/problem.js";
import { resolveMethod } from "../../src/methods/resolve-method.js";
import { runRecipe } from "../../src/methods/run-recipe.js";
import { componentBasis, domainContrast, transferComponents } from "../../src/parts/steps/tca/components.js";
import { describeShared, familyPaths, readSharedCsv, readSharedJson, sharedPath } from "../support/shared.js";

describeShared("the papers' methods against outside values", () => {
  test("naive Bayes gives Weka's probabilities", () => {
    const { train, test: held, probabilities } = readSharedJson("expected", "weka_naive_bayes_oracle.json");
    const rows = {
      x: fromRows(train.x),
      y: Uint8Array.from(train.y),
      weights: Float64Array.from(train.weights),
    };
    const { scores } = naiveBayes.score(naiveBayes.fit({ train: rows }), { x: fromRows(held.x) });
    probabilities.forEach(([clean, defective], i) => {
      expect(Math.abs(sigmoid(scores[i]) / defective - 1)).toBeLessThan(1e-6);
      expect(Math.abs(sigmoid(-scores[i]) / clean - 1)).toBeLessThan(1e-6);
    });
  });

  test.each([
    ["cp-nb", "naive-bayes", {}],
    ["cp-nb-nn", "nn-filter", {}],
    ["tcsboost-no-resampling", "tcsboost", { resample: "none", clean: "none" }],
  ])("%s gives the exact confusion counts on all 15 targets", async (name, method, settings) => {
    const projects = await readProjects(familyPaths("jureczko15"));
    const recipe = await resolveMethod(method, settings);
    const counts = projects.map((target) => {
      const { flagged } = runRecipe(
        recipe,
        poseProblem(
          projects.filter((other) => other !== target),
          target,
        ),
      );
      return { method: name, target: target.name, ...confusion(target.labels.map(Number), flagged) };
    });
    expect(counts).toEqual(
      readSharedCsv("expected", "tcsboost_exact_counts.csv").filter((row) => row.method === name),
    );
  });

  test("TCA gives SciPy's eigenvalues, and Table 6's MMD to four decimals, on all 20 pairs", async () => {
    const oracle = readSharedJson("expected", "tca_table6_oracle.json");
    const read = (name) => readProject(sharedPath("data", "nasa-paper", `${name.toLowerCase()}.csv`));
    const projects = Object.fromEntries(
      await Promise.all(Object.keys(oracle.landmarks).map(async (name) => [name, await read(name)])),
    );
    expect(oracle.pairs).toHaveLength(20);
    for (const { source, target, mmd_before, mmd_after, eigenvalues } of oracle.pairs) {
      const problem = poseProblem([projects[source]], projects[target]);
      const pooled = stackRows([
        takeRows(problem.train.x, oracle.landmarks[source]),
        takeRows(problem.target.x, oracle.landmarks[target]),
      ]);
      const x = rescale(standardScalings(pooled), pooled);
      const contrasts = [domainContrast(500, 250)];
      const basis = componentBasis((into) => writeRbfKernel(x, 1 / 21, into), contrasts, 200);
      const { values, vectors } = transferComponents(basis, contrasts, "paper", 1)(10);
      expect(mmd(x, 250)).toBeCloseTo(mmd_before, 10);
      expect(mmd(rbfTimes(x, x, 1 / 21, vectors), 250)).toBeCloseTo(mmd_after, 4);
      expect(Math.abs(values[0] / eigenvalues[0] - 1)).toBeLessThan(1e-6);
      for (let i = 1; i < 10; i++) expect(Math.abs(values[i] - eigenvalues[i])).toBeLessThan(1e-9);
    }
  });
});
