import fc from "fast-check";
import { expect, test } from "vitest";
import { Experience } from "../../src/mining/changes/experience.js";
import { YEAR } from "../../src/repository/commit.js";

test("experience is what a plain count of the earlier commits gives, in whatever order they come", () => {
  // Half years, so that commits often lie a whole number of years apart.
  const commit = fc.record({
    time: fc.integer({ min: 0, max: 12 }).map((halves) => (halves * YEAR) / 2),
    subsystems: fc.shuffledSubarray(["", "app/", "lib/"], { minLength: 1 }),
  });
  const property = fc.property(fc.array(commit, { maxLength: 30 }), commit, (past, { time, subsystems }) => {
    const experience = new Experience();
    for (const each of past) experience.add(each.time, each.subsystems);
    const earlier = past.filter((each) => each.time <= time);
    const weights = earlier.map((each) => 1 / (1 + Math.floor((time - each.time) / YEAR)));
    expect(experience.at(time, subsystems)).toEqual({
      exp: earlier.length,
      rexp: expect.closeTo(
        weights.reduce((total, weight) => total + weight, 0),
        9,
      ),
      sexp: earlier.filter((each) => each.subsystems.some((name) => subsystems.includes(name))).length,
    });
  });
  fc.assert(property, { seed: 1 });
});
