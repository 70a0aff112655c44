import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, temporaryFolder } from "../support/command.js";

test("a grammar's huge lexer is never optimised, and the parser itself still is", () => {
  const folder = temporaryFolder();
  const method = (i) => `func pay${i}(a: Int) -> Int {\n  if a > ${i} { return tax(a) }\n  return 0\n}\n`;
  writeFileSync(join(folder, "Shop.swift"), Array.from({ length: 3000 }, (_, i) => method(i)).join(""));
  const args = ["--trace-wasm-compilation-times", CLI, "scan", folder, "--no-cache", "--top", "1"];
  const { stdout } = spawnSync(process.execPath, args, { encoding: "utf8" });
  const largest = (compiler) =>
    Math.max(
      ...Array.from(stdout.matchAll(new RegExp(`using ${compiler}.*bodysize (\\d+)`, "gi")), ([, size]) =>
        Number(size),
      ),
    );
  expect(largest("Liftoff")).toBeGreaterThan(100_000);
  expect(largest("Turbo")).toBeGreaterThan(0);
  expect(largest("Turbo")).toBeLessThan(100_000);
});
