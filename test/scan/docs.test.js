import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { runPage } from "../support/doc-examples.js";
import { busyRepository, isolate } from "../support/repository.js";

test.each(["docs/scan.md", "docs/repositories.md"])("the examples of %s run", (page) => {
  isolate();
  return runPage(page, (folder) => {
    for (const [i, name] of ["shop", "billing"].entries())
      cpSync(busyRepository(name, i).root, join(folder, name), { recursive: true });
  });
});
