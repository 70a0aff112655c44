import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { groupBy } from "../../src/base/group.js";
import { compare, evaluate, measure, render, saveReport } from "../../src/index.js";
import { describeNeeding } from "../support/shared.js";
import { findPython, projects, readCsv, studyFolder } from "./support.js";

const study = (options) =>
  evaluate({ paths: projects({ rows: 60 }), method: "naive-bayes", jobs: 1, ...options });

test("the scores give the study's figures again, and those its tests", async () => {
  const scores = join(studyFolder(), "scores.csv");
  const result = await study({ scores });
  expect(readFileSync(scores, "utf8")).toMatch(
    /^method,source,target,repeat,fold,row,id,score,flagged,defective\nnaive-bayes,others,alpha-1.0,1,1,1,alpha-1.0-1,/,
  );
  const results = [];
  for (const rows of groupBy(readCsv(scores), ({ method, target }) => method + target)) {
    const [defective, values, flagged] = ["defective", "score", "flagged"].map((key) =>
      rows.map((row) => row[key]),
    );
    const { auc, f1, mcc } = await measure({ defective, scores: values, flagged });
    results.push({ method: rows[0].method, target: rows[0].target, auc, f1, mcc });
  }
  expect(result.results).toMatchObject(results);
  const alone = await compare({ results: results.toReversed() });
  expect(alone.comparisons[0].standings).toEqual(result.comparisons[0].standings);
  expect(await render(alone)).toContain("2 methods on 4 targets");
  expect((await saveReport(alone, join(studyFolder(), "report"))).join()).toMatch(/auc-standings\.tex/);
});

test("results from elsewhere join a study, paired by target", async () => {
  const ours = await study();
  const results = ["gamma", "beta"].map((target, i) => ({ method: "theirs", target, auc: 0.5 + i / 10 }));
  const { comparisons, summary, notes } = await compare({ study: ours, results });
  expect(comparisons[0].standings.at(-1)).toMatchObject({ method: "theirs", values: [0.6, 0.5] });
  expect(summary.slice(0, 2)).toEqual(ours.summary);
  expect(notes.join()).toContain("2 of 4 splits");
  const refusal = (changes) =>
    expect(compare({ study: ours, results: [{ ...results[0], ...changes }] })).rejects;
  await refusal({ target: "delta" }).toThrow("The study has no result");
  await refusal({ method: "size" }).toThrow("two results");
  await refusal({ AUC: 1 }).toThrow("no measure");
  await refusal({ auc: "0.5" }).toThrow("finite number");
  await expect(measure({ defective: [1, 0], scores: [1] })).rejects.toThrow("has 1 value");
});

test("a resumed study writes the same scores, and reruns only the trials that lack theirs", async () => {
  const folder = studyFolder();
  const [scores, dir] = [join(folder, "scores.csv"), join(folder, "study")];
  const run = async (options) => {
    let kept = 0;
    await study({ protocol: "within", scores, dir, onResume: (held) => (kept = held), ...options });
    return [kept, readFileSync(scores, "utf8")];
  };
  const [, expected] = await run({ dir: undefined, jobs: 2 });
  await run({ scores: undefined });
  expect(await run()).toEqual([0, expected]);
  expect(await run()).toEqual([8, expected]);
  const stored = join(dir, "tasks", "scores");
  writeFileSync(join(stored, readdirSync(stored)[0]), "[]");
  expect(await run()).toEqual([7, expected]);
  expect(await run()).toEqual([8, expected]);
});

test("an id stays text", async () => {
  const scores = join(studyFolder(), "scores.csv");
  await study({ scores, paths: projects().map((one) => ({ ...one, ids: one.ids.with(0, '=f("a,b")') })) });
  expect(readCsv(scores)[0].id).toBe(`'=f("a,b")`);
});

test("the scores replace no input, no other output and nothing of the study's", async () => {
  const folder = studyFolder();
  const at = (name) => join(folder, name);
  const refusal = (scores, more) => expect(study({ paths: at("data"), scores: at(scores), ...more })).rejects;
  await refusal("data/beta.csv").toThrow("would replace the input");
  await refusal("same.csv", { out: at("same.csv") }).toThrow("both name");
  await refusal("study/results.csv", { dir: at("study") }).toThrow("The study writes");
  await refusal("none/scores.csv").toThrow("its folder does not exist");
  await study({ scores: at("new/scores.csv"), dir: at("new") });
  expect(readCsv(at("new/scores.csv"))).toHaveLength(480);
});

const python = findPython();

const RECOMPUTE = `
import collections, csv, json, statistics, sys
from sklearn import metrics
runs = collections.defaultdict(lambda: collections.defaultdict(list))
for row in csv.DictReader(open(sys.argv[1])):
    runs[row["method"], row["source"], row["target"]][row["repeat"], row["fold"]].append(row)
def mean(measure, column, folds):
    return statistics.mean(measure([int(r["defective"]) for r in rows], [float(r[column]) for r in rows]) for rows in folds.values())
print(json.dumps([{
    "auc": mean(metrics.roc_auc_score, "score", folds),
    "averagePrecision": mean(metrics.average_precision_score, "score", folds),
    "f1": mean(metrics.f1_score, "flagged", folds),
} for folds in runs.values()]))`;

describeNeeding("Python with scikit-learn", python, "scikit-learn", () => {
  test("recomputes a study's figures from its scores, the Python example's among them", async () => {
    const scores = join(studyFolder(), "scores.csv");
    const example = fileURLToPath(new URL("../../examples/methods/extra_trees.py", import.meta.url));
    const program = { trees: `"${python}" "${example}"` };
    const { results } = await study({
      paths: projects().slice(3),
      protocol: "within",
      folds: 2,
      program,
      scores,
    });
    const theirs = JSON.parse(execFileSync(python, ["-c", RECOMPUTE, scores], { encoding: "utf8" }));
    expect(theirs).toHaveLength(3);
    for (const [i, figures] of theirs.entries())
      for (const [name, value] of Object.entries(figures)) expect(results[i][name]).toBeCloseTo(value, 12);
  });
});

test("the scores replace earlier scores, and no file of the user's", async () => {
  const scores = join(studyFolder(), "scores.csv");
  writeFileSync(scores, "method,score\nmine,1\n");
  await expect(study({ scores })).rejects.toThrow("it holds no earlier scores");
  expect(readFileSync(scores, "utf8")).toBe("method,score\nmine,1\n");
  writeFileSync(scores, "");
  await study({ scores });
  await study({ scores, method: "cla" });
  expect(readFileSync(scores, "utf8")).toContain("\ncla,");
});
