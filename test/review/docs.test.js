import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { runPage } from "../support/doc-examples.js";
import { isolate, shop, source } from "../support/repository.js";

test("the examples of docs/review.md run", () => {
  isolate();
  const { root, write } = shop();
  write({
    "src/cart.js": source({ add: 0, pay: 4, list: 1 }),
    "src/ship.js": source({ ship: 0 }),
    "test/cart.test.js": source({ check: 0 }),
  });
  return runPage("docs/review.md", (folder) => cpSync(root, join(folder, "shop"), { recursive: true }));
});
