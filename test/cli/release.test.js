// The examples of version 0.1.0's docs, without the figures that they showed. Never update them: they are a promise.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projects, writeProject } from "../studies/support.js";
import { runPage } from "../support/doc-examples.js";
import { busyRepository, isolate } from "../support/repository.js";

const RELEASE = "test/fixtures/release-0.1.0";

function prepare(folder, page) {
  const repositories =
    { readme: ["shop"], cli: ["shop"], library: ["shop"], scan: ["shop", "billing"] }[page] ?? [];
  for (const [i, name] of repositories.entries())
    cpSync(busyRepository(name, i).root, join(folder, name), { recursive: true });
  if (page !== "studies") return;
  mkdirSync(join(folder, "projects"));
  for (const project of projects({ rows: 60 }).slice(1)) writeProject(join(folder, "projects"), project);
}

test.each(["readme", "cli", "library", "methods", "data", "reports", "scan", "studies"])(
  "the released examples of %s still run",
  (page) => {
    isolate();
    return runPage(`${RELEASE}/${page}.md`, (folder) => prepare(folder, page));
  },
  300_000,
);

test("a program written against the released types still compiles", () => {
  const flags =
    "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2023 --types node";
  const args = ["node_modules/typescript/bin/tsc", ...flags.split(" "), `${RELEASE}/types.ts`];
  expect(spawnSync(process.execPath, args, { encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
});
