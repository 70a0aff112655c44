// What every registered method must do. A new method is covered as soon as it is in METHODS.
import { expect, test } from "vitest";
import { checkMethod } from "../../src/index.js";
import { METHODS } from "../../src/methods/recipes/index.js";
import { expandMethods } from "../../src/methods/resolve-method.js";

/** The steps that no registered method has, each switched into one that has a name. */
const VARIANTS = [
  ...(await expandMethods(["rank-logistic"], { select: "mrmr", metrics: 3 })),
  ...(await expandMethods(["rank-logistic"], { resample: ["borderline-smote", "adasyn"] })),
];

test.each([...METHODS, ...VARIANTS])("$name keeps the contract", async (method) => {
  const { checks, passed } = await checkMethod({ method });
  expect(checks.filter(({ problem }) => problem !== null)).toEqual([]);
  expect([passed, checks.length]).toEqual([true, 18]);
});
