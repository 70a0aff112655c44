import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { toRows } from "../../src/math/matrix.js";
import { temporaryFolder } from "../support/command.js";
import { generatedProject } from "../support/projects.js";

/** Three projects, one of them in two releases. */
export const projects = (options) =>
  ["alpha-1.0", "alpha-2.0", "beta", "gamma"].map((name) => generatedProject(name, options));

export function writeProject(folder, { name, metrics, x, labels }) {
  const rows = toRows(x).map((values, i) => [...values, Number(labels[i])]);
  const path = join(folder, `${name}.csv`);
  writeFileSync(path, [[...metrics, "bug"], ...rows].map((cells) => `${cells.join(",")}\n`).join(""));
  return path;
}

/** A temporary folder with three small tables in data/, and the given files. */
export function studyFolder(files = {}) {
  const folder = temporaryFolder();
  mkdirSync(join(folder, "data"));
  for (const project of projects({ rows: 60 }).slice(1)) writeProject(join(folder, "data"), project);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

export const readCsv = (...path) =>
  Papa.parse(readFileSync(join(...path), "utf8").trim(), { header: true, dynamicTyping: true }).data;

/** The Python that has scikit-learn, if there is one. */
export function findPython() {
  const python = process.env.FAULTCAST_PYTHON ?? "python3";
  return spawnSync(python, ["-c", "import sklearn"]).status === 0 ? python : null;
}
