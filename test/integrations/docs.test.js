import { join } from "node:path";
import { test } from "vitest";
import { runPage } from "../support/doc-examples.js";
import { isolate, shop } from "../support/repository.js";

test("the commands of docs/ci.md run", () => {
  isolate();
  const { git, root } = shop();
  return runPage("docs/ci.md", (folder) => git("clone", "--quiet", root, join(folder, "shop")));
});
