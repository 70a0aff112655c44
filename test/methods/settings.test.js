import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { predict } from "../../src/index.js";
import { expandMethods, resolveMethod } from "../../src/methods/resolve-method.js";
import { temporaryFolder } from "../support/command.js";
import { generatedProject } from "../support/projects.js";

const kinds = ({ steps, learner }) => [...steps, learner].map(({ kind }) => kind).join(" ");
const tables = { source: generatedProject("alpha"), target: generatedProject("gamma") };

test.each([
  [{}, "standardise tca smote stack"],
  [{ align: "none" }, "standardise smote stack"],
  [{ alignment: "off" }, "standardise smote stack"],
  [{ smote: "off" }, "standardise tca stack"],
  [{ SMOTE: false, learner: "Bagging" }, "standardise tca bagging"],
  [{ resample: "adasyn", select: "mrmr", clean: "tomek" }, "standardise mrmr tca adasyn tomek stack"],
])("%j makes tca-hybrid %s", async (settings, expected) => {
  expect(kinds(await resolveMethod("tca-hybrid", settings))).toBe(expected);
});

test("every setting of tca-hybrid changes its scores", async () => {
  const variants = [
    {},
    { k: 4 },
    { mu: 1000 },
    { gamma: 0.5 },
    { cap: 50 },
    { cap: 50, "source-rows": "all" },
    { form: "pan" },
    { align: "none" },
    { smote: "off" },
    { learner: "bagging" },
    { learner: "adaboost" },
    { learner: "logistic" },
    { learner: "bagging", depth: 2 },
  ];
  const scores = new Set();
  for (const set of variants)
    scores.add(
      (await predict({ ...tables, method: "tca-hybrid", set })).modules.map(({ score }) => score).join(),
    );
  expect(scores.size).toBe(variants.length);
});

test("a sweep applies only to the methods that have its setting", async () => {
  const recipes = await expandMethods(["tca-hybrid", "rank-logistic", "size"], { k: ["5", "10"] });
  expect(recipes.map(({ name }) => name)).toEqual([
    "tca-hybrid k=5",
    "tca-hybrid k=10",
    "rank-logistic",
    "size",
  ]);
  expect(recipes[0].steps[1].k).toBe(5);
});

test.each([
  ["tca-hybird", {}, /no method "tca-hybird".*tca-hybrid/],
  ["tca-hybrid", { kk: 5 }, /no setting "kk".*k, mu, gamma/],
  ["tca-hybrid", { k: "0" }, /k of tca must be a whole number from 1 to 200, not "0"/],
  ["tca-hybrid", { k: [5, 10] }, /one value for each setting/],
  ["tca-hybrid", { form: "other" }, /paper or pan/],
  ["tca-hybrid", { learner: "svm" }, /no learner "svm"/],
  ["tca-hybrid", { align: "none", k: 5 }, /switch off/],
  ["tca-hybrid", JSON.parse('{"__proto__": 1}'), /no setting "__proto__"/],
  ["nn-filter", { resample: "smote", neighbours: 3 }, /nearest-sources.neighbours or smote.neighbours/],
  [
    { name: "x", steps: [{ kind: "smote" }, { kind: "rank" }], learner: { kind: "logistic" } },
    {},
    /must come before smote/,
  ],
  [{ name: "x", steps: [null], learner: {} }, {}, /must be an object/],
])("%j with %j is refused", async (method, settings, message) => {
  await expect(resolveMethod(method, settings)).rejects.toThrow(InputError);
  await expect(resolveMethod(method, settings)).rejects.toThrow(message);
});

test("a recipe's file is a method, named after the file", async () => {
  const path = join(temporaryFolder(), "mine.json");
  writeFileSync(
    path,
    JSON.stringify({
      steps: [{ kind: "rank" }, { kind: "balance" }],
      learner: { kind: "logistic", penalty: 0.05, loss: "mean" },
    }),
  );
  const result = await predict({ ...tables, method: path });
  expect(result.method).toBe("mine");
  expect(result.modules).toEqual((await predict({ ...tables, method: "rank-logistic" })).modules);
  writeFileSync(path, "{ steps");
  await expect(predict({ ...tables, method: path })).rejects.toThrow(
    /recipe .*mine\.json\. It is damaged, or not JSON/,
  );
});
