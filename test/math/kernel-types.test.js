import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { kernelsModule } from "../../scripts/type-kernels.js";

test("the kernels' types are those of their AssemblyScript signatures", () => {
  const written = readFileSync("src/math/kernels.ts", "utf8").replaceAll("\r\n", "\n");
  expect(written, "Run node scripts/type-kernels.js").toBe(kernelsModule());
});

test("swapped arguments of a kernel do not compile", () => {
  const flags = "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --types node".split(" ");
  const args = ["node_modules/typescript/bin/tsc", ...flags, "test/fixtures/types/kernels.ts"];
  expect(spawnSync(process.execPath, args, { encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
});
