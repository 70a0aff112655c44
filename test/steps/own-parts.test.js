import { expect, test } from "vitest";
import { InputError, methods, predict, train } from "../../src/index.js";
import * as compose from "../../src/methods/compose.js";
import { generatedProject } from "../support/projects.js";

const { defineParts, featureStep, flagAbove, integer, learner, learners, real, rowStep, steps } = compose;
const [source, target] = [generatedProject("source"), generatedProject("target")];

const times = featureStep({
  kind: "times",
  role: "normalise",
  summary: "Multiplies every value.",
  settings: { factor: real(2, [0, 10], "by how much") },
  fit: (_data, { factor }) => ({ fitted: factor }),
  apply: (factor, x) => ({ ...x, data: x.data.map((value) => value * factor) }),
});

const head = rowStep({
  kind: "head",
  role: "filter",
  summary: "Keeps the first rows.",
  settings: { rows: integer(10, [1, 100], "how many") },
  run: (data, { rows }) => compose.takeTraining(data.train, [...Array(rows).keys()]),
});

/** Scores a row by its first value, plus `bonus` for each training row. */
const firstColumn = (bonus) =>
  learner({
    kind: "first-column",
    summary: "The first metric.",
    scale: "order",
    settings: {},
    fit: (data) => bonus * data.train.y.length,
    score: (added, { x }) =>
      flagAbove(
        Float64Array.from({ length: x.rows }, (_, i) => x.data[i * x.columns] + added),
        100,
      ),
  });

const own = defineParts({ times, head, first: firstColumn(1) });
const mine = { name: "mine", steps: [own.times({ factor: 3 }), own.head()], learner: own.first() };
const sizesTimes = (factor, added) => Array.from(target.size.values, (size) => factor * size + added);

async function scoresOf(options) {
  const { modules } = await predict({ target, ...(!options.model && { source: [source] }), ...options });
  return modules.toSorted((a, b) => a.row - b.row).map(({ score }) => score);
}

test("a user's own steps and learner run in predict, with their settings", async () => {
  expect(await scoresOf({ method: mine })).toEqual(sizesTimes(3, 10));
  expect(await scoresOf({ method: mine, set: { rows: 7, "times.factor": 5 } })).toEqual(sizesTimes(5, 7));
  await expect(scoresOf({ method: mine, set: { rows: 0 } })).rejects.toThrow("rows of head must be a whole");
});

test("own and built-in parts mix", async () => {
  const builtIn = { name: "ranks", steps: [steps.rank()], learner: learners.logistic() };
  const mixed = { ...builtIn, steps: [own.times(), steps.rank()] };
  expect(await scoresOf({ method: mixed })).toEqual(await scoresOf({ method: builtIn }));
});

test("one call's parts stay out of every other call", async () => {
  const listed = methods();
  const other = { ...mine, learner: defineParts({ first: firstColumn(2) }).first() };
  const both = await Promise.all([mine, other].map((method) => scoresOf({ method })));
  expect(both).toEqual([sizesTimes(3, 10), sizesTimes(3, 20)]);
  expect(methods()).toEqual(listed);
  const named = { name: "named", steps: [], learner: { kind: "first-column" } };
  await expect(scoresOf({ method: named })).rejects.toThrow('There is no learner "first-column"');
});

test("a model scores with its own parts, but its JSON holds no code", async () => {
  const { model } = await train({ source: [source], method: mine });
  expect(await scoresOf({ model })).toEqual(sizesTimes(3, 10));
  await expect(scoresOf({ model: JSON.parse(JSON.stringify(model)) })).rejects.toThrow(InputError);
});

test("a kind that already means something is refused", async () => {
  for (const kind of ["rank", "forest", "resample", "learner"])
    expect(() => defineParts({ part: { ...times, kind } })).toThrow(`The kind "${kind}" is taken`);
  expect(() => defineParts({ times, head: { ...head, kind: "times" } })).toThrow('"times" is taken');
  const twin = defineParts({ twin: { ...times } }).twin();
  await expect(scoresOf({ method: { ...mine, steps: [own.times(), twin] } })).rejects.toThrow("is taken");
  expect(await scoresOf({ method: { ...mine, steps: [twin, twin] } })).toEqual(sizesTimes(4, 120));
});

test.each([
  [null, "to be made by featureStep, rowStep or learner"],
  [{ ...times, kind: "My Step" }, 'a "kind"'],
  [{ ...times, settings: { factor: 2 } }, '"settings" made by'],
  [{ ...times, role: "scale" }, `a step's "role"`],
  [{ ...times, apply: undefined }, 'a function "apply"'],
  [{ ...times, role: "filter" }, 'a function "run"'],
  [{ ...firstColumn(1), score: undefined }, 'a function "score"'],
])("a faulty definition is told what it lacks (%#)", (part, lack) => {
  expect(() => defineParts({ part })).toThrow(`The part part needs ${lack}`);
});

test("a part in the wrong place, or a bare definition, is refused", async () => {
  await expect(scoresOf({ method: { ...mine, learner: own.head() } })).rejects.toThrow('no learner "head"');
  await expect(scoresOf({ method: { ...mine, steps: [times] } })).rejects.toThrow("through defineParts");
});
