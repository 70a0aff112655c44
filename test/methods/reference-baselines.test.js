import { beforeAll, describe, expect, test } from "vitest";
import { readProjects } from "../../src/tables/read-project.js";
import { mean } from "../../src/math/vector.js";
import { auc } from "../../src/measures/order.js";
import { poseProblem } from "../../src/methods/problem.js";
import { resolveMethod } from "../../src/methods/resolve-method.js";
import { runRecipe } from "../../src/methods/run-recipe.js";
import { describeShared, familyPaths, readSharedCsv, sharedPath } from "../support/shared.js";

/** Each method's row in strict_baselines.csv. */
const ROWS = {
  "rank-logistic": "rank_lr",
  size: "manual_down",
  "manual-up": "manual_up",
  camargocruz: "camargocruz09_nb",
  cla: "cla",
  spectral: "spectral",
};

/** Each release is a target, and the releases of all other projects are its sources. */
async function meanAucs(family) {
  const manifest = readSharedCsv("data", "manifest.csv");
  const paths = familyPaths(family);
  const owners = paths.map((path) => manifest.find(({ file }) => sharedPath("data", file) === path).project);
  const projects = await readProjects(paths, { manifest: sharedPath("data", "manifest.csv") });
  const recipes = await Promise.all(Object.keys(ROWS).map((method) => resolveMethod(method)));
  const aucs = projects.map((target, i) => {
    const sources = projects.filter((_, other) => owners[other] !== owners[i]);
    const problem = poseProblem(sources, target);
    return recipes.map((recipe) => auc(target.labels.map(Number), runRecipe(recipe, problem).scores));
  });
  return Object.fromEntries(recipes.map(({ name }, m) => [name, mean(aucs.map((row) => row[m]))]));
}

describeShared("mean AUC, leaving one project out", () => {
  describe.each(["jureczko62", "jureczko15", "aeeem", "relink", "mdp12", "softlab"])("on %s", (family) => {
    let measured;
    beforeAll(async () => void (measured = await meanAucs(family)), 300_000);

    test.each(Object.entries(ROWS))("%s is within 0.01 of the reference row %s", (method, row) => {
      const reference = readSharedCsv("expected", "strict_baselines.csv").find(
        (other) => other.family === family && other.method === row,
      );
      expect(Math.abs(measured[method] - reference.auc)).toBeLessThan(0.01);
    });
  });
});
