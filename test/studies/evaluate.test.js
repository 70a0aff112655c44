import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { evaluate, InputError, predict } from "../../src/index.js";
import { mean, sum } from "../../src/math/vector.js";
import { auc } from "../../src/measures/order.js";
import { METHODS } from "../../src/methods/recipes/index.js";
import { foldsOf } from "../../src/studies/folds.js";
import { shapeTasks } from "../../src/studies/shape-tasks.js";
import { faultcast, temporaryFolder } from "../support/command.js";
import { generatedProject } from "../support/projects.js";
import { projects, writeProject } from "./support.js";

const study = (options) => evaluate({ paths: projects(), jobs: 1, ...options });
const of = ({ results }, method) => results.filter((result) => result.method === method);
const PROTOCOLS = ["leave-one-project-out", "pairs", "pairs-pooled", "within"];

describe("protocols", () => {
  test("leaving a project out leaves out its other releases, and gives what predict gives", async () => {
    const [first, , beta, gamma] = projects();
    const { modules } = await predict({ source: [beta, gamma], target: first, method: "rank-logistic" });
    const expected = auc(
      modules.map(({ row }) => Number(first.labels[row - 1])),
      modules.map(({ score }) => score),
    );
    const result = await study({ method: "rank-logistic" });
    expect(result.results[0]).toMatchObject({ target: "alpha-1.0", auc: expected, targetLabels: 0, runs: 1 });
    expect(result.notes.join()).toContain("alpha (alpha-1.0, alpha-2.0)");
  });

  test.each([
    ["pairs", 10, 0, 2],
    ["pairs-pooled", 10, 96, 10],
    ["within", 4, 96, 10],
  ])("%s has %i splits and trains on %i target labels", async (protocol, splits, targetLabels, runs) => {
    const result = await study({ protocol, method: "rank-logistic", repeats: 2 });
    expect(of(result, "rank-logistic")).toMatchObject(Array(splits).fill({ targetLabels, runs }));
    expect(of(result, "size")).toMatchObject(Array(splits).fill({ targetLabels: 0, runs }));
    expect(result.summary[0].auc).toBeCloseTo(mean(of(result, "rank-logistic").map((row) => row.auc)), 12);
    expect(result.comparisons[0].measure).toBe("auc");
    expect(result.comparisons[0].targets).toEqual(projects().map(({ name }) => name));
  });

  test.each(["pairs-pooled", "within"])(
    "%s never shows a method the labels it is scored on",
    async (protocol) => {
      // Trees would score nearly 1 on labels that they had seen, and these labels are unrelated to the metrics.
      const paths = ["one", "two"].map((name) => ({
        ...generatedProject(name, { rows: 300 }),
        labels: generatedProject(`not ${name}`, { rows: 300 }).labels,
      }));
      const method = { name: "trees", steps: [], learner: { kind: "bagging" } };
      const { summary } = await study({ paths, protocol, method });
      expect(Math.abs(summary[0].auc - 0.5)).toBeLessThan(0.1);
    },
  );

  test("fifths hold every row once, with the classes spread evenly", () => {
    const property = fc.property(
      fc.array(fc.nat(1), { minLength: 1, maxLength: 60 }),
      fc.nat(),
      (labels, seed) => {
        const rows = Int32Array.from(labels, (_, i) => 2 * i);
        const folds = foldsOf({ rows, y: Uint8Array.from(labels) }, { seed, repeat: 0 });
        expect(Int32Array.from(folds.flatMap((fold) => [...fold.test.rows])).sort()).toEqual(rows);
        for (const fold of folds) {
          expect(Int32Array.of(...fold.test.rows, ...fold.rest.rows).sort()).toEqual(rows);
          expect(Math.abs(sum(fold.test.y) - sum(labels) / 5)).toBeLessThan(1);
        }
      },
    );
    fc.assert(property, { seed: 1 });
  });
});

describe("methods", () => {
  test("a sweep gives one method for each value, and size comes last", async () => {
    const { summary } = await study({ method: ["tca-hybrid", "rank-logistic"], set: { k: [2, 3] } });
    expect(summary.map(({ method }) => method)).toEqual([
      "tca-hybrid k=2",
      "tca-hybrid k=3",
      "rank-logistic",
      "size",
    ]);
  });

  test("a method's results do not depend on the others, nor on the order of the files", async () => {
    const options = { protocol: "pairs-pooled", paths: projects().slice(2), repeats: 2 };
    const alone = await study({ ...options, method: "tca-hybrid" });
    const paths = options.paths.toReversed();
    const among = await study({ ...options, paths, method: ["tcsboost", "tca-hybrid"] });
    expect(of(among, "tca-hybrid")).toEqual(of(alone, "tca-hybrid"));
  });

  test("all runs every method that the data allows, and names the rest", async () => {
    const paths = projects({ rows: 60 })
      .slice(1)
      .map((project) => ({ ...project, size: null }));
    const { summary, notes } = await study({ paths, method: "all" });
    const left = METHODS.map(({ name }) => name).filter(
      (name) => !summary.some(({ method }) => method === name),
    );
    expect(left).toContain("size");
    expect(summary.length).toBeGreaterThanOrEqual(left.length);
    for (const name of left) expect(notes.join()).toContain(`${name} is left out`);
    await expect(study({ paths, method: "size" })).rejects.toThrow(/`size`/);
  });

  test("a source of one class costs only its own splits", async () => {
    const paths = projects().slice(1);
    paths[0] = { ...paths[0], labels: paths[0].labels.map(() => false) };
    const result = await study({ paths, protocol: "pairs", method: "rank-logistic" });
    expect(of(result, "rank-logistic").map(({ runs }) => runs)).toEqual([0, 0, 1, 1, 1, 1]);
    expect(result.results[0].auc).toBeNull();
    expect(result.comparisons[0].targets).toEqual(["beta", "gamma"]);
    expect(result.notes.join()).toContain("could not run on 2 of 6 splits");
  });

  test("rows with no label are ranked but not measured", async () => {
    const [, , beta, gamma] = projects();
    const partly = { ...beta, labels: beta.labels.map((label, i) => (i < 100 ? label : null)) };
    const [result] = of(await study({ paths: [partly, gamma] }), "size");
    expect(result.auc).toBe(auc(beta.labels.slice(0, 100).map(Number), beta.size.values.slice(0, 100)));
  });
});

describe("decisions", () => {
  const pooled = async (options) =>
    (await study({ protocol: "pairs-pooled", method: "rank-logistic", ...options })).summary[0];

  test("a dearer miss finds more defects and raises more alarms", async () => {
    const [cheap, dear] = [await pooled({ costRatio: 1 }), await pooled({ costRatio: 10 })];
    expect(dear.pd).toBeGreaterThan(cheap.pd);
    expect(dear.pf).toBeGreaterThan(cheap.pf);
    expect(dear.cost).toBeGreaterThan(0);
  });

  test("the whole budget flags everything", async () => {
    expect(await pooled({ budget: 1 })).toMatchObject({ pd: 1, pf: 1, mcc: null });
  });

  test("target labels give coverage near the confidence, and a better calibration", async () => {
    const [plain, sure] = [await pooled({}), await pooled({ confidence: 0.9 })];
    expect(plain.coverage).toBeNull();
    expect(Math.min(sure.defectiveCoverage, sure.cleanCoverage)).toBeGreaterThan(0.85);
    expect(sure.unsure).toBeLessThan(0.8);
    expect(sure.brier).toBeLessThan(plain.brier);
  });
});

test.each([
  [{ protocol: "cross" }, /`protocol` must be .* not "cross"/],
  [{ repeats: 0 }, /`repeats`/],
  [{ seed: -1 }, /`seed`/],
  [{ method: [] }, /at least one method/],
  [{ method: "tradaboost" }, /only `protocol: "pairs-pooled"`/],
  [{ set: { penalty: [] } }, /at least one value/],
  [{ repeats: 1e9 }, /the limit is 1,000,000/],
  [{ paths: [] }, /Name the files/],
  [{ paths: projects().slice(0, 2) }, /releases of one/],
  [{ paths: [...projects(), { ...projects()[2], name: "copy" }] }, /beta and copy hold the same rows/],
  [{ paths: [...projects(), { ...generatedProject("bare"), labels: null }] }, /bare has no labels/],
])("a wrong call is refused (%#)", async (options, message) => {
  const error = await study(options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("tasks keep the order of the rounds, and shrink towards the end", () => {
  const rounds = (split) => Array.from({ length: 30 }, (_, i) => [30 * split + i]);
  const tasks = shapeTasks([0, 1, 2, 3, 4].map(rounds), () => 1, 2);
  expect(tasks.flat()).toEqual([...Array(150).keys()]);
  expect([tasks[0].length, tasks.at(-1).length]).toEqual([30, 1]);
});

test("a round is parted only when it is very long", () => {
  const shape = (cost) => shapeTasks([[["a", "b"]]], () => cost, 2);
  expect([shape(1000), shape(1e6)]).toEqual([[["a", "b"]], [["a"], ["b"]]]);
});

describe("the command", () => {
  const json = (...args) => {
    const { stdout, stderr, status } = faultcast(["evaluate", ...args, "--format", "json"]);
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };

  test.each(PROTOCOLS)("gives the same results on any number of threads: %s", (protocol) => {
    const folder = temporaryFolder();
    for (const project of projects({ rows: 200 }).slice(1)) writeProject(folder, project);
    const args = [folder, "--protocol", protocol, "--method", "tcsboost,rank-logistic", "--repeats", "3"];
    expect(json(...args, "--jobs", "3")).toEqual(json(...args, "--jobs", "1"));
  });

  test("reads sweeps, a manifest, --dedupe and files of one name", () => {
    const folder = temporaryFolder();
    const paths = ["old", "new"].map((name) => {
      mkdirSync(join(folder, name));
      return writeProject(join(folder, name), { ...generatedProject(name, { columns: 2 }), name: "metrics" });
    });
    const manifest = join(folder, "manifest.csv");
    writeFileSync(manifest, "file,project\nold/metrics.csv,one\nnew/metrics.csv,two\n");
    const args = ["--manifest", manifest, "--dedupe", "--method", "rank-logistic", "--set", "penalty=0.1, 1"];
    const { files, summary } = json(...paths, ...args);
    expect(files.map(({ name, project }) => `${name} ${project}`)).toEqual([
      "new/metrics two",
      "old/metrics one",
    ]);
    expect(files[0].rows).toBeLessThan(120);
    expect(summary.map(({ method }) => method)).toEqual([
      "rank-logistic penalty=0.1",
      "rank-logistic penalty=1",
      "size",
    ]);
  });
});
