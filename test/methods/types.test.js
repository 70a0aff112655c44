import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { hideLabels } from "../../src/parts/contracts/data.js";

test("the types refuse a labelled target and a wrong setting", () => {
  const flags =
    "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2023 --types node".split(
      " ",
    );
  const args = ["node_modules/typescript/bin/tsc", ...flags, "test/fixtures/types/promises.ts"];
  expect(spawnSync(process.execPath, args, { encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
});

test("a target has no labels at run time either", () => {
  expect(hideLabels({ metrics: [], y: [1], labels: [true] })).toEqual({ metrics: [] });
});
