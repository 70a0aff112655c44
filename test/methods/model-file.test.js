import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { hashJson } from "../../src/base/json.js";
import { toRows } from "../../src/math/matrix.js";
import { loadModel, serialiseModel } from "../../src/methods/model-file.js";
import { predict, train } from "../../src/index.js";
import { temporaryFolder } from "../support/command.js";
import { generatedProject, projectOf } from "../support/projects.js";

const source = generatedProject("alpha");
const target = generatedProject("gamma");
const smallTca = { source, target, method: "tca-hybrid", set: { cap: 12, k: 2, trees: 2 } };

function saved(text, folder = temporaryFolder()) {
  writeFileSync(join(folder, "model.json"), text);
  return join(folder, "model.json");
}

test("a method that adapts needs a target, says that it holds rows, and says when the target is another", async () => {
  await expect(train({ source, method: "tca-hybrid" })).rejects.toThrow(/`target`/);
  const { model, notes } = await train(smallTca);
  expect(notes.join()).toMatch(/holds rows/);
  expect((await predict({ model, target })).notes).toEqual([]);
  expect((await predict({ model, target: generatedProject("delta") })).notes.join()).toMatch(
    /adapted to gamma/,
  );
});

test("a model matches metrics by name, and names those that a target lacks", async () => {
  const { model } = await train({ source });
  const shouting = {
    ...target,
    metrics: target.metrics.map((name) => name.toUpperCase()),
    size: { ...target.size, name: "LOC" },
  };
  const scores = async (table) => (await predict({ model, target: table })).modules.map(({ score }) => score);
  expect(await scores(shouting)).toEqual(await scores(target));
  await expect(
    scores(
      projectOf(
        "thin",
        toRows(target.x).map((row) => row.slice(0, 4)),
        null,
      ),
    ),
  ).rejects.toThrow(/thin lacks 2 metrics .*: m4 and m5/);
  expect(await predict({ model, target: source })).toMatchObject({
    accuracy: null,
    notes: [expect.stringMatching(/trained on alpha/)],
  });
  await expect(predict({ model, source, target })).rejects.toThrow(/goes without `source`/);
});

test("a model may be reformatted, but a changed, cut, newer or foreign file is refused", async () => {
  const { model } = await train({ source });
  const text = serialiseModel(model);
  const reformatted = JSON.stringify(
    Object.fromEntries(Object.entries(JSON.parse(text)).toReversed()),
    null,
    4,
  );
  expect(await loadModel(saved(`\uFEFF${reformatted.replaceAll("\n", "\r\n")}`))).toEqual(model);
  await expect(loadModel(saved(text.replace('"m1"', '"m9"')))).rejects.toThrow(/model\.json\. It is damaged/);
  await expect(loadModel(saved(text.slice(0, 200)))).rejects.toThrow(/damaged, or not JSON/);
  await expect(loadModel(saved(text.replace('"version": 1', '"version": 2')))).rejects.toThrow(
    /newer format version 2/,
  );
  await expect(loadModel(saved("null"))).rejects.toThrow(/not a model/);
  await expect(loadModel(join(temporaryFolder(), "absent.json"))).rejects.toThrow(/no such file/);
});

async function expectResultOrInputError(path) {
  await predict({ model: path, target }).then(
    ({ modules }) =>
      expect(modules.filter(({ score }) => Number.isFinite(score))).toHaveLength(target.x.rows),
    (error) => expect(error, error.stack).toBeInstanceOf(InputError),
  );
}

test("a file with mutated text gives a result or an input error", async () => {
  const text = serialiseModel((await train(smallTca)).model);
  const folder = temporaryFolder();
  const property = fc.asyncProperty(
    fc.nat(text.length),
    fc.nat(6),
    fc.string({ maxLength: 3 }),
    (at, cut, added) =>
      expectResultOrInputError(saved(text.slice(0, at) + added + text.slice(at + cut), folder)),
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("so does a file with a mutated value and a checksum to match", async () => {
  const folder = temporaryFolder();
  const texts = await Promise.all(
    [smallTca, { source }, { source, target, method: "tcsboost" }].map(async (options) =>
      serialiseModel((await train(options)).model),
    ),
  );
  const junk = fc.constantFrom(null, "text", -1, 1e15, [], {}, [[]], true, undefined);
  const property = fc.asyncProperty(
    fc.constantFrom(...texts),
    fc.array(fc.nat(), { minLength: 1, maxLength: 6 }),
    junk,
    (text, path, value) => {
      const { format, version, checksum: _, ...content } = JSON.parse(text);
      let [owner, key] = [{ content }, "content"];
      for (const pick of path) {
        const keys = typeof owner[key] === "object" && owner[key] ? Object.keys(owner[key]) : [];
        if (keys.length > 0) [owner, key] = [owner[key], keys[pick % keys.length]];
      }
      owner[key] = value;
      return expectResultOrInputError(
        saved(JSON.stringify({ format, version, checksum: hashJson(content), ...content }), folder),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 600 });
});

test("training never writes over an input", async () => {
  const out = join(temporaryFolder(), "history.csv");
  const text = `loc,branches,bug\n${toRows(source.x)
    .map((row, i) => `${row[0]},${row[1]},${Number(source.labels[i])}\n`)
    .join("")}`;
  writeFileSync(out, text);
  await expect(train({ source: out, out })).rejects.toThrow(/replace the input/);
  expect(readFileSync(out, "utf8")).toBe(text);
});
