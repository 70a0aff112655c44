import { InputError } from "../../base/errors.js";
import { rescale, standardScalings } from "../../math/columns.js";
import { fromRows, type Matrix } from "../../math/matrix.js";
import { mmd } from "../../math/mmd.js";
import { rbfTimes } from "../../math/rbf.js";
import { poseProblem } from "../../methods/problem.js";
import { validateRecipe } from "../../methods/recipe.js";
import { fitRecipe } from "../../methods/run-recipe.js";
import type { Projection } from "../../parts/steps/tca/projection.js";
import type { Split } from "../../studies/protocols.js";
import type { Pair } from "./tables.js";

/** The paper's Table 6 comes from half as many landmarks as its other tables. */
const CAP = 250;

/** The discrepancy between a pair's landmarks, before and after TCA. */
export function measureMmd({ source, sources, target }: Split, seed: number): Pair["mmd"] {
  const recipe = validateRecipe({
    name: "mmd",
    steps: [{ kind: "tca", cap: CAP }],
    learner: { kind: "size" },
  });
  const problem = poseProblem(
    sources.map(({ data }) => data),
    target.data,
  );
  const { landmarks, gamma, weights } = fitRecipe(recipe, problem, { seed }).model.steps[0] as Projection;
  const x = fromRows(landmarks);
  const components = rbfTimes(x, x, gamma, fromRows(weights));
  const measure = (values: Matrix): number => {
    const distance = mmd(values, Math.min(CAP, problem.train.x.rows));
    if (distance === null)
      throw new InputError(`${source} and ${target.name} have too few rows to measure MMD.`);
    return distance;
  };
  return {
    before: measure(x),
    after: measure(components),
    afterStandardised: measure(rescale(standardScalings(components), components)),
  };
}
