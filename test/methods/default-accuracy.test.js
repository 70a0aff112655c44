// What the default method promises on the public data. docs/accuracy.md has the figures.
import { expect, test } from "vitest";
import { measureKnownRows } from "../../scripts/accuracy/known-rows.js";
import { evaluate } from "../../src/index.js";
import { describeShared, familyPaths, sharedPath } from "../support/shared.js";

describeShared("the default method's mean AUC", () => {
  test.each([
    ["jureczko62", "leave-one-project-out", 0.745],
    ["mdp12", "leave-one-project-out", 0.79],
    ["aeeem", "leave-one-project-out", 0.755],
    ["relink", "leave-one-project-out", 0.765],
    ["softlab", "leave-one-project-out", 0.79],
    ["nasa-paper", "pairs", 0.76],
  ])("on %s, %s, is at least %d with no target labels", async (family, protocol, least) => {
    const manifest = sharedPath("data", "manifest.csv");
    const { summary } = await evaluate({ paths: familyPaths(family), manifest, protocol, jobs: 1 });
    expect(summary[0].targetLabels).toBe(0);
    expect(summary[0].auc).toBeGreaterThanOrEqual(least);
  });

  test.each([20, 50])(
    "with %d known rows beats the sources alone, and those rows alone",
    async (count) => {
      const { both, sources, rows, plainRows, size } = (await measureKnownRows(count)).overall;
      expect(both).toBeGreaterThan(Math.max(sources, rows, plainRows, size));
    },
    300_000,
  );
});
