import { expect, test } from "vitest";
import { toRows } from "../../src/math/matrix.js";
import { mean, sum } from "../../src/math/vector.js";
import { auc } from "../../src/measures/order.js";
import { predict } from "../../src/index.js";
import { faultcast } from "../support/command.js";
import { generatedProject, projectOf } from "../support/projects.js";
import { describeShared, sharedPath } from "../support/shared.js";

const source = [generatedProject("alpha"), generatedProject("beta")];
const target = generatedProject("gamma", { rows: 200 });
const rank = (options) => predict({ source, target, method: "rank-logistic", ...options });
const byRow = ({ modules }) => modules.toSorted((a, b) => a.row - b.row);

function part(project, start, end) {
  return {
    ...projectOf(project.name, toRows(project.x).slice(start, end), project.labels.slice(start, end)),
    ids: project.ids.slice(start, end),
  };
}

test("a labelled target is measured beside size, and an unlabelled one is not", async () => {
  const result = await rank();
  const y = target.labels.map(Number);
  expect(result.accuracy.method.measures.auc).toBe(
    auc(
      y,
      byRow(result).map(({ score }) => score),
    ),
  );
  expect(result.accuracy.size.measures.auc).toBe(auc(y, target.size.values));
  expect((await rank({ target: { ...target, labels: null } })).accuracy).toBeNull();
});

test.each(["rank-logistic", "random-forest"])("%s names the metric that decides each row", async (method) => {
  const decided = (project) => ({ ...project, labels: toRows(project.x).map((row) => row[2] > row[1]) });
  const independent = (name) => {
    const columns = [0, 1, 2].map((j) => generatedProject(`${name}${j}`, { rows: 300 }).size.values);
    return projectOf(
      name,
      Array.from(columns[0], (_, i) => columns.map((values) => values[i])),
      null,
    );
  };
  const ranked = independent("b");
  const modules = byRow(await predict({ source: decided(independent("a")), target: ranked, method }));
  // A forest ties its surest rows, so the two clearest cases are found from the metrics.
  const ratios = toRows(ranked.x).map((row) => row[2] / row[1]);
  const [riskiest, safest] = [Math.max, Math.min].map((pick) => modules[ratios.indexOf(pick(...ratios))]);
  expect(riskiest.reasons.slice(0, 2).toSorted()).toEqual(["high m2", "low m1"]);
  expect(safest.reasons.slice(0, 2).toSorted()).toEqual(["high m1", "low m2"]);
});

test("known rows are normalised with the target, whether or not the target lists them", async () => {
  const known = part(target, 150, 200);
  const [apart, together] = [await rank({ target: part(target, 0, 150), known }), await rank({ known })];
  expect(
    byRow(together)
      .slice(0, 150)
      .map(({ score }) => score),
  ).toEqual(byRow(apart).map(({ score }) => score));
  expect(together.modules).toHaveLength(200);
  expect(together.accuracy.method.measures).toEqual(apart.accuracy.method.measures);
  expect(together.notes.join()).toMatch(/50 rows of the target are also among the known rows/);
});

test("without names, every copy of a known row is left out of the measures, even with a missing cell", async () => {
  const unnamed = (rows, labels, missing) => ({
    ...projectOf("t", rows, labels),
    ids: rows.map((_, i) => String(i + 1)),
    missing,
  });
  const { accuracy } = await rank({
    target: unnamed(
      [
        [1, 2],
        [1, 2],
        [5, 4],
        [7, 9],
        [8, 4],
      ],
      [false, false, true, true, false],
      Int32Array.of(5),
    ),
    known: unnamed(
      [
        [1, 2],
        [5, 2],
      ],
      [false, true],
      Int32Array.of(3),
    ),
  });
  expect(accuracy.rows).toBe(2);
});

test.each([
  [{ source: target }, /holds the same rows as the target/],
  [{ source: projectOf("copy", toRows(target.x).toReversed(), target.labels) }, /cannot be its own source/],
  [{ source: { ...source[0], labels: source[0].labels.map(() => false) } }, /alpha: no row is defective/],
  [{ source: { ...source[0], labels: null } }, /alpha has no label column/],
  [{ known: { ...source[0], labels: source[0].labels.map(() => null) } }, /no known row has a label/],
  [{ source: undefined, method: "rank-logistic" }, /Name them with `source`/],
  [{ target: projectOf("big", [[1, 1e200]], null) }, /big: m1 is 1e\+200 in data row 1/],
  [{ budget: 20 }, /share of the lines/],
  [{ budget: 0.2, costRatio: 3 }, /Give one of them/],
  [{ budget: 0.2, target: { ...target, size: null } }, /`size`/],
  [{ confidence: 1 }, /below 1/],
  [{ seed: 1.5 }, /seed/],
])("bad input %# names its cause", (options, message) => expect(rank(options)).rejects.toThrow(message));

test("unlabelled source rows and tiny targets get a note", async () => {
  const gaps = { ...source[0], labels: source[0].labels.with(0, null).with(7, null) };
  const { notes } = await rank({ source: gaps, target: part(target, 0, 3) });
  expect(notes.join("\n")).toMatch(/alpha: 2 rows with no label left out/);
  expect(notes.join("\n")).toMatch(/only 3 rows/);
});

test("size needs no source", async () => {
  const { modules } = await predict({ target, method: "size" });
  expect(modules[0]).toMatchObject({ score: Math.max(...target.size.values), reasons: ["high loc"] });
});

test("a cost ratio flags above 1 / (1 + ratio)", async () => {
  const { modules } = await rank({ costRatio: 3 });
  expect(modules.map(({ flagged }) => flagged)).toEqual(modules.map(({ score }) => score > 0.25));
});

test("a budget is filled by score per line, and never overspent", async () => {
  const { modules } = await rank({ budget: 0.2 });
  const density = modules.map(({ score, size }) => score / Math.max(size, 1));
  expect(density).toEqual(density.toSorted((a, b) => b - a));
  const left =
    0.2 * sum(modules.map(({ size }) => size)) - sum(modules.map(({ size, flagged }) => size * flagged));
  expect(left).toBeGreaterThanOrEqual(0);
  expect(modules.every(({ size, flagged }) => flagged || size > left)).toBe(true);
});

test("with known rows, each class is covered at the stated level and probabilities match the defect rate", async () => {
  const accuracies = [];
  for (let draw = 0; draw < 40; draw++) {
    const whole = generatedProject(`coverage-${draw}`, { rows: 400 });
    const result = await rank({ target: part(whole, 100, 400), known: part(whole, 0, 100), confidence: 0.9 });
    const bias = mean(result.modules.map(({ probability }) => probability)) - result.accuracy.defective / 300;
    accuracies.push({ ...result.accuracy.coverage, bias });
  }
  const average = (key) => mean(accuracies.map((accuracy) => accuracy[key]));
  // Three standard errors below the level, for 40 draws of about 26 defective rows.
  expect(Math.min(average("defectiveCoverage"), average("cleanCoverage"))).toBeGreaterThan(0.87);
  expect(average("unsure")).toBeLessThan(0.6);
  expect(Math.abs(average("bias"))).toBeLessThan(0.03);
});

test("without known rows, verdicts come with no promise and scores with no probability", async () => {
  for (const sources of [source, source[0]]) {
    const { notes, modules } = await rank({ source: sources, confidence: 0.9 });
    expect(notes.join()).toMatch(/no coverage is promised/);
    expect([modules[0].verdict, modules.at(-1).verdict, modules[0].probability]).toEqual([
      "defective",
      "clean",
      undefined,
    ]);
  }
});

describeShared("predict on real files", () => {
  const json = (...args) => JSON.parse(faultcast(["predict", ...args, "--format", "json"]).stdout);

  test("tca-hybrid ranks KC1 from PC1", () => {
    const result = json(
      "--source",
      sharedPath("data/nasa/pc1.arff"),
      "--target",
      sharedPath("data/nasa/kc1.arff"),
      "--method",
      "tca-hybrid",
    );
    expect(result).toMatchObject({ method: "tca-hybrid", seed: 42 });
    expect([result.metrics.length, result.modules.length]).toEqual([21, 2109]);
    expect(result.accuracy.size.measures.auc).toBeCloseTo(0.7883, 3);
  });

  test("tcsboost-hs ranks ant, and reports the costs that it chose", () => {
    const [ant, ...others] = ["ant-1.3", "poi-1.5", "xalan-2.4", "tomcat"].map((name) =>
      sharedPath("data/jureczko", `${name}.csv`),
    );
    const { details, notes, modules } = json(
      "--source",
      ...others,
      "--target",
      ant,
      "--method",
      "tcsboost-hs",
    );
    expect(Object.keys(details.parameters)).toHaveLength(8);
    expect(notes.join()).toMatch(`p1 = ${details.parameters.p1}`);
    expect(modules[0].id).toMatch(/^org\.apache\.tools/);
  });
});
