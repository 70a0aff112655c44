import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { scan } from "../../src/index.js";
import { openReader } from "../../src/mining/read-options.js";
import { takeSamples } from "../../src/mining/sample.js";
import { STYLES, arrange, titleOf } from "../support/merge-styles.js";
import { isolate } from "../support/repository.js";

beforeEach(() => void isolate());

const NAMES = ["add", "pay", "list", "login", "ship", "tax", "undo", "sort"];

const change = fc
  .record({
    name: fc.constantFrom(...NAMES),
    kind: fc.constantFrom("set", "add", "drop", "move"),
    file: fc.nat(2),
    isFix: fc.boolean(),
  })
  .map((each) => ({ ...each, isFix: each.isFix && each.kind !== "move" }));

/** Within a round, no function changes twice, or two branches would hold changes that undo each other. */
const round = fc.uniqueArray(change, { selector: ({ name }) => name, minLength: 3 });

const series = fc
  .sample(fc.array(round, { minLength: 4, maxLength: 6 }), {
    seed: 11,
    numRuns: 6,
  })
  .map((rounds) => {
    let id = 0;
    return rounds.map((changes) => changes.map((each) => ({ ...each, id: id++ })));
  });

const dateOf = ({ id }) => new Date(Date.UTC(2015, 0, 1 + 801 + id)).toISOString().slice(0, 10);
const byName = (valueOf) => Object.fromEntries(NAMES.map((name) => [name, valueOf(name)]));

test.each(Object.keys(STYLES))(
  "each function gets its own fixes, once and at their dates: %s",
  async (style) => {
    for (const rounds of series) {
      const repo = arrange(style, NAMES, rounds);
      const fixesOf = (name) => rounds.flat().filter((each) => each.isFix && each.name === name);
      const { units } = await scan({ repo, cache: false });
      expect(
        byName((name) =>
          units
            .find((unit) => unit.name === name)
            .fixes.map(({ date, subject }) => `${date} ${subject.replace(/ \(#\d+\)$/, "")}`),
        ),
      ).toEqual(
        byName((name) =>
          fixesOf(name)
            .map((fix) => `${dateOf(fix)} ${titleOf(fix)}`)
            .reverse(),
        ),
      );

      const reader = await openReader(repo, { cache: false });
      const { value: sample } = await takeSamples(reader, { days: 365, snapshots: 1 }, {}).next();
      const labelOf = (name) =>
        sample.laterFixes[sample.functions.findIndex((unit) => unit.name === name)].length;
      expect(byName(labelOf)).toEqual(byName((name) => fixesOf(name).length));
    }
  },
);
