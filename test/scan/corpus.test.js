import { statSync } from "node:fs";
import { beforeEach, expect, test, vi } from "vitest";
import { packageFile } from "../../src/base/package.js";
import { loadModel } from "../../src/methods/model-file.js";
import { backtest, scan } from "../../src/index.js";
import { readCorpus, readCorpusEntries } from "../../src/ranking/corpus.js";
import { MODEL_METRICS, recipeOf } from "../../src/ranking/models.js";
import { faultcast } from "../support/command.js";
import { isolate, shop } from "../support/repository.js";

const standIn = vi.hoisted(() => ({ root: null }));

// Lets a temporary repository pose as the corpus's first.
vi.mock("node:fs", async (original) => {
  const fs = await original();
  const readFileSync = (path, ...rest) => {
    const content = fs.readFileSync(path, ...rest);
    return standIn.root && String(path).endsWith("manifest.json")
      ? content.replace(/(?<="root":")\w+/, standIn.root)
      : content;
  };
  return { ...fs, readFileSync };
});

beforeEach(() => {
  isolate();
  standIn.root = null;
});

test("the corpus holds at least 40 permissively licensed repositories in 17 languages, as numbers", () => {
  const manifest = readCorpusEntries();
  expect(manifest.length).toBeGreaterThanOrEqual(40);
  expect(new Set(manifest.map(({ language }) => language)).size).toBe(17);
  for (const { licence, measured } of manifest) {
    expect(licence).toMatch(/^(MIT|ISC|BSD-[23]-Clause|Apache-2\.0|PostgreSQL)/);
    expect(measured.length).toBeGreaterThan(2);
  }
  expect(statSync(packageFile("corpus", "functions.csv")).size).toBeLessThan(3e6);
  const corpus = readCorpus();
  expect(corpus).toHaveLength(manifest.length);
  for (const { x, weights } of corpus) expect([...x.data, ...weights].every(Number.isFinite)).toBe(true);
});

test.each(["history", "static"])(
  "the %s model was built from today's recipe, and more of a risk never lowers a score",
  async (name) => {
    const model = await loadModel(packageFile("corpus", `${name}-model.json`));
    expect(model.recipe).toEqual(recipeOf(name));
    expect(model.metrics.toSorted()).toEqual(MODEL_METRICS[name].toSorted());
    expect(model.metrics.filter((_, j) => model.learner.coefficients[j] < 0)).toEqual(["peripheral"]);
  },
);

test("a repository of the corpus is recognised", async () => {
  const { root, git } = shop();
  standIn.root = git("rev-list", "--max-parents=0", "HEAD");
  expect((await backtest({ repo: root })).notes.join()).toContain(
    `in the corpus (${readCorpusEntries()[0].url})`,
  );
  expect((await scan({ repo: root, method: "rank-logistic" })).model).toContain(
    `${readCorpusEntries().length - 1} public repositories`,
  );
});

test("the examples behind npm start rank better than chance", () => {
  const args = "predict --source examples/sources --target examples/target.csv --format json".split(" ");
  const { modules, metrics, accuracy } = JSON.parse(faultcast(args, { cwd: packageFile() }).stdout);
  expect(metrics.toSorted()).toEqual(readCorpus()[0].metrics.toSorted());
  expect(modules.length).toBeGreaterThan(100);
  expect(accuracy.method.measures.auc).toBeGreaterThan(0.6);
});

test("a recipe ranks alike under any name", async () => {
  const { root, write } = shop();
  const { steps, learner } = recipeOf("history");
  const scores = async (name) => {
    write({ [name]: JSON.stringify({ steps, learner }) });
    return (await scan({ repo: root, method: `${root}/${name}` })).units.map(({ score }) => score);
  };
  expect(await scores("history.json")).toEqual(await scores("mine.json"));
});
