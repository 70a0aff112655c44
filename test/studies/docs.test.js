import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test } from "vitest";
import { runPage } from "../support/doc-examples.js";
import { projects, writeProject } from "./support.js";

function addProjects(folder) {
  mkdirSync(join(folder, "projects"));
  for (const project of projects({ rows: 60 }).slice(1)) writeProject(join(folder, "projects"), project);
}

test("the examples of docs/studies.md run", () => runPage("docs/studies.md", addProjects), 300_000);

function compileExample(cwd) {
  const tsc = fileURLToPath(new URL("../../node_modules/typescript/bin/tsc", import.meta.url));
  execFileSync(process.execPath, [tsc, "--module", "nodenext", "examples/methods/mean-gaps.mts"], { cwd });
}

test(
  "the examples of docs/own-methods.md run",
  () => runPage("docs/own-methods.md", compileExample),
  300_000,
);
