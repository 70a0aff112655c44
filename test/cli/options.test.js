import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { schemaOf } from "../../src/base/options/option.js";
import * as exported from "../../src/index.js";
import { OPERATIONS } from "../../src/operations/index.js";
import { faultcast, temporaryFolder } from "../support/command.js";
import { generatedProject } from "../support/projects.js";

const library = { ...exported };
const { evaluate, InputError, predict, readProject, readProjects } = library;
const [source, target] = ["examples/sources", "examples/target.csv"];

async function refusal(call) {
  const error = await call.then(
    () => null,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}

test.each(Object.keys(OPERATIONS).filter((name) => name !== "methods"))(
  "%s is in the library, and refuses an option that it lacks",
  async (name) => expect(await refusal(library[name]({ zebra: 1 }))).toContain('There is no option "zebra".'),
);

test.each([
  [{ methd: "size" }, 'There is no option "methd". Did you mean `method`?'],
  [{ "cost-ratio": 2 }, "Did you mean `costRatio`?"],
  [{ constructor: 2 }, 'There is no option "constructor".'],
  [{ costRatio: "5" }, '`costRatio` must be a number above 0, not "5".'],
  [{ seed: NaN }, "`seed` must be a whole number from 0 up, not NaN."],
  [{ ignore: "lines" }, "`ignore` must be a list"],
  [{ target: undefined }, "Give `target`: the table to rank."],
  [{ model: { notes: [] } }, "`model` is no model."],
  [{ costRatio: 2, budget: 0.2 }, "`costRatio` and `budget` both choose"],
])("predict refuses %j", async (options, message) => {
  expect(await refusal(predict({ source, target, ...options }))).toContain(message);
});

test.each([
  [({ labels, ...rest }) => ({ ...rest, lables: labels }), 'unknown field "lables". Did you mean `labels`?'],
  [(own) => ({ ...own, labels: own.labels.map(Number) }), "`labels` must be"],
  [(own) => ({ ...own, ids: own.ids.slice(1) }), "`ids` must be"],
  [(own) => ({ ...own, metrics: own.metrics.slice(1) }), "`metrics` must be"],
  [(own) => ({ ...own, x: [[1, 2]] }), "`x` must be"],
  [(own) => ({ ...own, x: { ...own.x, data: own.x.data.with(3, NaN) } }), "`x` must be"],
  [(own) => ({ ...own, size: undefined }), "`size` must be"],
])("a malformed project is refused by name: %#", async (spoil, message) => {
  const project = spoil(generatedProject("ours"));
  for (const call of [() => predict({ source, target: project }), () => readProjects([project])]) {
    expect(await refusal(call())).toMatch(/^The project "ours" in `(target|paths)`/);
    expect(await refusal(call())).toContain(message);
  }
});

test("a note names an option as its door spells it", async () => {
  const { notes } = await predict({ source, target, costRatio: 3 });
  expect(notes.join()).toContain("`costRatio`");
  expect(notes.join()).not.toContain("--");
  expect(
    faultcast(["predict", "--source", source, "--target", target, "--cost-ratio", "3"]).stderr,
  ).toContain("--cost-ratio");
});

test("so does an error from a task", async () => {
  const paths = ["a", "b"].map((name, i) => ({ ...generatedProject(name, { rows: 60 + i }), size: null }));
  expect(await refusal(evaluate({ paths, method: "size", jobs: 2 }))).toContain(
    "Name that column with `size`.",
  );
  expect(await refusal(evaluate({ paths: paths[0] }))).toContain('`protocol: "within"`');
});

test("the user's own text keeps its dashes", async () => {
  const folder = join(temporaryFolder(), "data");
  mkdirSync(folder);
  const file = join(folder, "run --size 2.csv");
  writeFileSync(file, "--label,fan\n1,2\n3,4\n");
  const message = await refusal(readProjects([folder], { size: "x --id y" }));
  for (const own of [file, "x --id y", "--label"]) expect(message).toContain(own);
  expect(message).toMatch(/^`size` names/);
  expect((await readProject(file)).notes.find((note) => note.includes("`size`"))).toContain(file);
});

test("the library takes the flags of the output too", async () => {
  const [out, own] = ["ranking.csv", "ours.csv"].map((name) => join(temporaryFolder(), name));
  const { modules } = await predict({ source, target, top: 3, out });
  expect(modules).toHaveLength(3);
  expect(readFileSync(out, "utf8").trim().split("\n")).toHaveLength(4);
  copyFileSync(target, own);
  expect(await refusal(predict({ source, target: own, out: own }))).toContain("would replace the input");
});

test("an operation's options give a JSON Schema, without the library's own", async () => {
  const { properties, required } = schemaOf((await OPERATIONS.mine.load()).operation.options);
  expect(required).toEqual(["repos", "dir"]);
  expect(properties.days).toMatchObject({ type: "integer", minimum: 1, default: 365 });
  expect(properties).not.toHaveProperty("signal");
});

test("a model that learned from a column of years still finds it", async () => {
  const table = join(temporaryFolder(), "dated.csv");
  const rows = Array.from({ length: 40 }, (_, i) => `${2000 + (i % 9)},${10 + i},${Number(i % 3 === 0)}`);
  writeFileSync(table, ["year,loc,bug", ...rows].join("\n"));
  const { model } = await library.train({ source: table, method: "rank-logistic", keep: ["year"] });
  expect((await predict({ model, target: table })).metrics).toContain("year");
});
