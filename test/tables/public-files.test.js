import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { groupProjects } from "../../src/tables/group-projects.js";
import { findLeaks } from "../../src/tables/leaks.js";
import { matchMetrics } from "../../src/tables/match-metrics.js";
import { mergeNotes } from "../../src/tables/project.js";
import { inspect, readProject, readProjects } from "../../src/index.js";
import { sum } from "../../src/math/vector.js";
import { takeColumns, toRows } from "../../src/math/matrix.js";
import { describeShared, familyPaths, readSharedCsv, sharedPath } from "../support/shared.js";

const dataPath = (file) => sharedPath("data", file);

/** These files are regular enough to be read by splitting. Gives the header and the rows as text. */
function splitPlainly(file) {
  const lines = readFileSync(dataPath(file), "latin1")
    .split(/\r?\n/)
    .filter((line) => /^[^%]/.test(line.trim()));
  const names = lines.filter((line) => /^@attribute/i.test(line)).map((line) => line.split(/\s+/)[1]);
  const rows = lines
    .filter((line) => !line.startsWith("@"))
    .map((line) => line.split(/[,;]/).map((cell) => cell.trim()));
  return names.length > 0 ? [names, ...rows] : rows;
}

const NO_METRIC = /^(?:|name|version|classname|defect_num|(?:nonTrivial|major|critical|highPriority)Bugs)$/i;
const LABEL = /^(?:bugs?|defects|problems|Defective|isDefective|label|class)$/;

describeShared("the public data", () => {
  test("every file gives the cells, labels and size that a plain split gives", async () => {
    for (const { file, size_column: size } of readSharedCsv("data", "manifest.csv")) {
      const project = await readProject(dataPath(file));
      const [header, ...rows] = splitPlainly(file);
      expect(project.metrics, file).toEqual(
        header.filter((name) => !NO_METRIC.test(name) && !LABEL.test(name)),
      );
      const places = project.metrics.map((name) => header.indexOf(name));
      const differs = (value, at) => {
        const cell = rows[Math.floor(at / places.length)][places[at % places.length]];
        return cell !== "?" && Number(cell) !== value;
      };
      expect([project.x.rows, project.x.data.findIndex(differs)], file).toEqual([rows.length, -1]);
      const label = header.findIndex((name) => LABEL.test(name));
      expect(project.labels.join(), file).toBe(
        rows.map((row) => /^(?:[1-9]|y|true|buggy)/i.test(row[label])).join(),
      );
      if (size) expect(project.size.name, file).toBe(size);
      expect(findLeaks(project), file).toEqual([]);
    }
  }, 120_000);

  test("the NASA files have their known counts of defective and distinct rows", async () => {
    const { files } = await inspect({ paths: [dataPath("nasa")] });
    expect(
      files.map(({ rows, defective, duplicateRows }) => [rows, defective, rows - duplicateRows]),
    ).toEqual([
      [498, 49, 442],
      [10885, 2106, 8912],
      [2109, 326, 1212],
      [522, 107, 375],
      [1109, 77, 954],
    ]);
    expect(sum(files.map(({ missingCells }) => missingCells))).toBe(25);
  });

  test("names give the Jureczko files their projects, with no note", async () => {
    const projects = await readProjects(familyPaths("jureczko62"));
    const manifest = dataPath("manifest.csv");
    expect(await groupProjects(projects)).toEqual(await groupProjects(projects, { manifest }));
    expect([...mergeNotes(projects), ...matchMetrics(projects).notes]).toEqual([]);
  });

  test("the synonyms make MDP's rows of KC1 equal to PROMISE's, and bring in SOFTLAB", async () => {
    const projects = await readProjects(["nasa/kc1.arff", "mdp/KC1.arff", "softlab/ar1.arff"].map(dataPath));
    const { metrics, columns } = matchMetrics(projects.slice(0, 2));
    const [promise, mdp] = columns.map((own, t) => toRows(takeColumns(projects[t].x, own)).map(String));
    const known = new Set(promise);
    expect(metrics).toHaveLength(21);
    expect(mdp.filter((row) => !known.has(row))).toEqual([]);
    expect(matchMetrics(projects).metrics).toHaveLength(19);
  });

  test("defect_num is found by its values alone", async () => {
    const project = await readProject(dataPath("awkward/eclipse34_debug.arff"), { keep: ["defect_num"] });
    expect(findLeaks({ ...project, kept: [] }).map(({ metric }) => metric)).toEqual(["defect_num"]);
  });
});
