import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { render, reproduce } from "../../src/index.js";
import { resolveMethod } from "../../src/methods/resolve-method.js";
import { paperTable } from "../../src/papers/paper-table.js";
import { TCSBOOST_TABLES } from "../../src/papers/tcsboost-hs/published.js";
import { takeProjectRows } from "../../src/tables/duplicates.js";
import { studyProject, unpack } from "../../src/studies/study-project.js";
import { studyTask } from "../../src/studies/study-task.js";
import { temporaryFolder } from "../support/command.js";
import { generatedProject } from "../support/projects.js";
import { writeProject } from "./support.js";

test("our figures come from the data, whatever the paper printed", async () => {
  const data = temporaryFolder();
  for (const name of ["cm1", "KC1", "pc1", "jm1", "kc2", "unrelated"])
    writeProject(data, generatedProject(name, { rows: 40 }));
  const dir = join(data, "study");
  const { tables, notes } = await reproduce({ paper: "tca-hybrid", data, dir });
  expect(tables.table1.rows.map(({ instances }) => instances)).toEqual([40, 40, 40, 40, 40]);
  const [ours, published, difference] = ["rows", "published", "difference"].map(
    (part) => tables.table2a[part][0].tca_auc,
  );
  expect([published, difference]).toEqual([0.805, ours - 0.805]);
  expect(notes.join()).toContain("This JM1 has 40 rows");
  expect(readdirSync(dir)).toEqual(expect.arrayContaining(["report.html", "table2a.csv", "study.json"]));
}, 120_000);

test("other data is the first finding, copies are valued, and no published figure is made up", async () => {
  const data = temporaryFolder();
  for (const [name] of TCSBOOST_TABLES.table5.rows) {
    const project = generatedProject(name, { rows: 30 });
    writeProject(
      data,
      takeProjectRows(
        project,
        Int32Array.from({ length: 60 }, (_, i) => i % 30),
      ),
    );
  }
  const result = await reproduce({ paper: "tcsboost-hs", data, repeats: 1, jobs: 1 });
  expect(result.otherData).toHaveLength(15);
  expect(result.copies).toMatchObject({ rows: 450, model: "WP NB" });
  expect(result.copies.aucParted).toBeGreaterThan(result.copies.aucTogether);
  expect(result.tables.medians.published.filter((row) => "target_labels" in row)).toEqual([]);
  expect(await render(result, { format: "html" })).toMatch(
    /not the paper[^]*The median PD[^]*repeat 450 rows/,
  );
}, 120_000);

test("a folder that lacks a file, and an unknown paper, are refused", async () => {
  const data = temporaryFolder();
  for (const name of ["cm1", "kc1", "pc1"]) writeProject(data, generatedProject(name));
  await expect(reproduce({ paper: "tca-hybrid", data })).rejects.toThrow("has no table named jm1 or kc2");
  await expect(reproduce({ paper: "tca", data })).rejects.toThrow("must be tca-hybrid or tcsboost-hs");
});

test("published rows meet ours by their keys", () => {
  const published = { title: "", keys: 1, columns: "name auc best", rows: [["a", 0.5, "Yes"]] };
  const table = paperTable(published, [
    ["b", 1, "No"],
    ["a", 0.75, "No"],
  ]);
  expect(table.published).toEqual([{ name: "b" }, { name: "a", auc: 0.5, best: "Yes" }]);
  expect(table.difference).toEqual([{ name: "b" }, { name: "a", auc: 0.25 }]);
});

test("a project reaches a worker whole, under a hash that ignores its name", () => {
  const generated = generatedProject("sent", { rows: 7 });
  const weights = new Float64Array(7).fill(2);
  const project = { ...generated, ids: [], kept: ["m1"], weights, labels: generated.labels.with(2, null) };
  const { bytes, hash } = studyProject(project, "sent", "sent");
  expect(unpack("sent", bytes)).toEqual(project);
  expect(studyProject({ ...project, name: "other" }, "other", "other").hash).toBe(hash);
  expect(() => unpack("sent", bytes.subarray(0, -8))).toThrow("does not match");
});

test("a task from another machine holds whole recipes and hashes, never paths", async () => {
  const [arm, target] = [
    { recipe: await resolveMethod("size"), design: "within" },
    { name: "a", hash: "0".repeat(64) },
  ];
  const task = {
    seed: 1,
    decision: {},
    sources: [],
    targets: [target],
    arms: [arm],
    trials: [{ target: 0, arm: 0, repeat: 0 }],
  };
  expect(await studyTask.validate(task)).toEqual({ ...task, code: { modules: [], programs: [] } });
  for (const change of [
    { arms: [{ ...arm, recipe: "recipe.json" }] },
    { arms: [{ ...arm, recipe: { ...arm.recipe, learner: { kind: "./learner.js" } } }] },
    { targets: [{ name: "a", hash: "a.csv" }] },
    { trials: [{ target: 0, arm: 1, repeat: 0 }] },
    { trials: [{ target: 1, arm: 0, repeat: 0 }] },
    { extra: true },
    { code: { modules: ["mine.mjs"], programs: [] } },
    { decision: { budget: 2 } },
  ]) {
    await expect(studyTask.validate({ ...task, ...change })).rejects.toThrow(/./);
  }
});
