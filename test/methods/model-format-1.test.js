// Models as the first release saved them, trained on generated tables. Never regenerate them: migrate instead.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { predict } from "../../src/index.js";

const fixture = (name) => fileURLToPath(new URL(`../fixtures/model-format-1/${name}`, import.meta.url));
const saved = JSON.parse(readFileSync(fixture("scores.json"), "utf8"));

test.each(Object.keys(saved))("a format 1 model of %s opens, and scores as it did", async (name) => {
  const { modules } = await predict({ model: fixture(`${name}.model.json`), target: fixture("target.csv") });
  const scores = modules.toSorted((a, b) => a.row - b.row).map(({ score }) => score);
  expect(scores).toEqual(saved[name].map((score) => expect.closeTo(score, 8)));
});
