import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { runPage } from "../support/doc-examples.js";
import { busyRepository, isolate } from "../support/repository.js";

test("the examples of docs/commits.md run", () => {
  isolate();
  return runPage("docs/commits.md", (folder) =>
    cpSync(busyRepository().root, join(folder, "shop"), { recursive: true }),
  );
});
