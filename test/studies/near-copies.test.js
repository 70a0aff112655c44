import { expect, test } from "vitest";
import { evaluate, predict } from "../../src/index.js";
import { copySets } from "../../src/math/folds.js";
import { fromRows } from "../../src/math/matrix.js";
import { seededRandom } from "../../src/math/random.js";
import { projectOf } from "../support/projects.js";

const MEMORISER = { name: "trees", steps: [], learner: { kind: "forest", trees: 20 } };
const METRICS = ["loc", "a", "b", "c"];

function noise(rows, seed) {
  const random = seededRandom(seed);
  return Array.from({ length: rows }, () => ({
    values: [5 + Math.floor(1000 * random()), 100 * random(), 9 * random(), 0],
    label: random() < 0.4,
  }));
}

function tableOf(name, rows, metrics = METRICS) {
  const [values, labels] = [rows.map((row) => row.values), rows.map((row) => row.label)];
  return projectOf(name, values, labels, metrics);
}

const copied = (rows, change) => rows.map(({ values, label }, i) => ({ values: change(values, i), label }));

async function aucOf(paths, options, method = MEMORISER) {
  const { summary } = await evaluate({ paths, method, jobs: 1, ...options });
  return summary.find((row) => row.method === (method.name ?? method)).auc;
}

const CHANGES = {
  "rounded to two decimals": (values) => values.map((value) => Number(value.toFixed(2))),
  "rounded to four digits": (values) => values.map((value) => Number(value.toPrecision(4))),
  "held in single precision": (values) => values.map(Math.fround),
  "of another snapshot": (values) => values.with(3, 1),
  "with a serial number": (values, i) => values.with(3, 7 + i),
  "a line longer": (values) => values.with(0, values[0] + 1),
};

test.each(Object.keys(CHANGES))("a copy %s never trains for its original", async (kind) => {
  const own = noise(300, 1);
  const table = tableOf("shop", [...own, ...copied(own, CHANGES[kind])]);
  expect(copySets(table.x).sets).toBeCloseTo(300, -1);
  const dates = { name: "date", values: Float64Array.from(table.ids, (_, i) => i * 86_400_000) };
  expect(await aucOf([table], { protocol: "within" })).toBeLessThan(0.6);
  expect(await aucOf([table], { protocol: "bootstrap", repeats: 3 })).toBeLessThan(0.6);
  expect(await aucOf([{ ...table, dates }], { protocol: "forward" })).toBeLessThan(0.6);
});

test("a release does not train on the rows that the next one repeats with fewer decimals", async () => {
  const own = noise(300, 2);
  const releases = [
    tableOf("app-1.0", [...own, ...noise(80, 3)]),
    tableOf("app-1.1", copied(own, CHANGES["rounded to two decimals"])),
  ];
  expect(await aucOf(releases, { protocol: "next-release" })).toBeLessThan(0.6);
});

test.each([1, 2, 3, 5])("rows of %i coarse metrics that are alike by chance are no near copies", (width) => {
  const random = seededRandom(width);
  const rows = Array.from({ length: 400 }, () =>
    Array.from({ length: width }, () => Math.floor(40 * random())),
  );
  const distinct = new Set(rows.map(String)).size;
  expect(copySets(fromRows(rows))?.sets ?? 400).toBe(distinct);
});

test("an issue's column whose only row is scored is an outcome like the others", async () => {
  const issues = Array.from({ length: 80 }, (_, k) => `report${k}`);
  const rows = noise(200, 4);
  let next = 0;
  const marked = copied(rows, (values, i) => {
    const issue = rows[i].label ? next++ % issues.length : -1;
    return [...values, ...issues.map((_, k) => Number(k === issue))];
  });
  for (const method of ["cla", "anchored-ranks"]) {
    const auc = (table) => aucOf([table], { protocol: "within" }, method);
    expect(await auc(tableOf("shop", marked, [...METRICS, ...issues]))).toBe(
      await auc(tableOf("shop", rows)),
    );
  }
});

test.each(Object.keys(CHANGES))("a source's copy %s does not train for the target", async (kind) => {
  const own = noise(300, 5);
  const source = tableOf("export", copied([...own.slice(50), ...noise(100, 6)], CHANGES[kind]));
  const { accuracy, notes } = await predict({ source, target: tableOf("shop", own), method: MEMORISER });
  expect(notes.join()).toContain("left 250 of its 350 rows out of training");
  expect(accuracy.method.measures.auc).toBeLessThan(0.6);
});
