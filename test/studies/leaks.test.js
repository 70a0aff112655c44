import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { evaluate, InputError, predict, train } from "../../src/index.js";
import { copySets, foldsKeepingCopies } from "../../src/math/folds.js";
import { fromRows } from "../../src/math/matrix.js";
import { permutation, seededRandom } from "../../src/math/random.js";
import { projectOf } from "../support/projects.js";

const MEMORISER = { name: "trees", steps: [], learner: { kind: "forest", trees: 20 } };
const PROTOCOLS = ["leave-one-project-out", "pairs", "pairs-pooled", "within"];

/** Three metrics, and then a label that has nothing to do with them. */
function noise(rows, ...seed) {
  const random = seededRandom(...seed);
  const whole = () => Math.floor(1000 * random());
  return Array.from({ length: rows }, () => [5 + whole(), whole(), 100 * random(), Number(random() < 0.4)]);
}

/** `columns` maps each metric's name to its value in a row. */
function tableOf(name, rows, columns = {}) {
  const all = Object.entries({ loc: (row) => row[0], a: (row) => row[1], b: (row) => row[2], ...columns });
  return projectOf(
    name,
    rows.map((row, i) => all.map(([, value]) => value(row, i))),
    rows.map((row) => row[3] === 1),
    all.map(([metric]) => metric),
  );
}

const shuffled = (rows) => Array.from(permutation(rows.length, seededRandom(1)), (i) => rows[i]);
const leftOut = ({ notes }) => notes.filter((note) => note.includes("out of training")).join();

const ROUNDINGS = {
  "as they are": {},
  "to two decimals": { b: (row) => Number(row[2].toFixed(2)) },
  "to whole numbers": { b: (row) => Math.round(row[2]) },
  "to four digits": { b: (row) => Number(row[2].toPrecision(4)) },
  "to single precision": { b: (row) => Math.fround(row[2]) },
};

test("with random labels, no mix of copies, overlaps and outcomes beats chance", async () => {
  const mix = fc.record({
    seed: fc.nat(),
    copies: fc.constantFrom(1, 2, 3),
    shared: fc.constantFrom(0, 0.3, 0.7, 1),
    rounding: fc.constantFrom(...Object.keys(ROUNDINGS)),
    outcome: fc.boolean(),
  });
  const property = fc.asyncProperty(mix, async ({ seed, copies, shared, rounding, outcome }) => {
    const own = noise(400, seed);
    const outcomes = outcome ? { touched: (row) => row[3] * (1 + (row[1] % 3)) } : {};
    const other = shuffled([...own.slice(0, 400 * shared), ...noise(200, seed, "other")]);
    const paths = [
      tableOf("shop", Array(copies).fill(own).flat(), outcomes),
      tableOf("export", other, { ...outcomes, ...ROUNDINGS[rounding], extra: (_, i) => i % 7 }),
    ];
    for (const protocol of PROTOCOLS) {
      const { summary } = await evaluate({ paths, protocol, method: [MEMORISER, "cla"], jobs: 1 });
      for (const { method, auc } of summary) expect(auc, `${method}, ${protocol}`).toBeLessThan(0.6);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 12 });
}, 120_000);

describe("a source that overlaps the target", () => {
  const [own, others] = [noise(200, "own"), noise(150, "others")];
  const target = tableOf("shop", own);
  const mixed = shuffled([...own.slice(0, 80), ...others]);

  test.each(Object.keys(ROUNDINGS))("trains without the shared rows, with values %s", async (rounding) => {
    const source = tableOf("export", mixed, ROUNDINGS[rounding]);
    const rest = tableOf(
      "export",
      mixed.filter((row) => others.includes(row)),
      ROUNDINGS[rounding],
    );
    const result = await predict({ source, target });
    expect(leftOut(result)).toContain("left 80 of its 230 rows");
    expect(result.modules).toEqual((await predict({ source: rest, target })).modules);
  });

  test.each(["source", "target"])(
    "is found when only the shared rows are rounded, in the %s",
    async (side) => {
      const rounded = own.slice(0, 80).map((row) => row.with(2, Number(row[2].toFixed(2))));
      const joined = tableOf("export", shuffled([...rounded, ...others]));
      const given = side === "source" ? { source: joined, target } : { source: target, target: joined };
      expect(leftOut(await predict(given))).toContain("left 80 of its");
    },
  );

  test("is refused when nothing else is left", async () => {
    const refused = predict({ source: tableOf("export", own.slice(1)), target });
    await expect(refused).rejects.toThrow(InputError);
    await expect(refused).rejects.toThrow("has the same rows as export");
  });

  test("is found when many sources hold a few rows each", async () => {
    const source = [0, 1, 2, 3].map((i) =>
      tableOf(`s${i}`, [...own.slice(8 * i, 8 * i + 8), ...noise(50, i)]),
    );
    expect(leftOut(await predict({ source, target })).match(/left 8 of/g)).toHaveLength(4);
  });

  test("costs a saved model its accuracy there, unless it was trained for that target", async () => {
    const source = tableOf("export", mixed);
    const accuracyOf = async (options, on) =>
      (await predict({ model: (await train({ source, ...options })).model, target: on })).accuracy;
    expect(await accuracyOf({}, target)).toBeNull();
    expect(await accuracyOf({ target }, target)).toMatchObject({ rows: 200 });
    expect(await accuracyOf({}, tableOf("till", noise(200, "till")))).toMatchObject({ rows: 200 });
  });

  test("known rows under other names, or rounded, count in no measure", async () => {
    const known = tableOf("known", own.slice(0, 50), ROUNDINGS["to two decimals"]);
    const { accuracy } = await predict({ source: tableOf("till", others), target, known });
    expect(accuracy.rows).toBe(150);
  });

  test("small modules that are alike by chance are no overlap, nor is one shared metric", async () => {
    const small = (seed) =>
      noise(300, seed).map(([loc, a, b, y]) => [1 + (loc % 8), a % 3, Math.floor(b) % 2, y]);
    const [source, on] = [tableOf("till", [...others, ...small(1)]), tableOf("shop", [...own, ...small(2)])];
    expect(leftOut(await predict({ source, target: on }))).toBe("");
    const sizes = (name) => {
      const rows = noise(900, name);
      return projectOf(
        name,
        rows.map(([loc]) => [loc]),
        rows.map((row) => row[3] === 1),
      );
    };
    expect(leftOut(await predict({ source: sizes("till"), target: sizes("shop") }))).toBe("");
  });
});

test("copies of a row share a fold, and the folds stay even", () => {
  const rows = noise(100, 1).flatMap((row, i) => Array(1 + (i % 4)).fill(row));
  const y = Uint8Array.from(rows, (row) => row[3]);
  const foldOf = foldsKeepingCopies(
    copySets(fromRows(rows.map((row) => row.slice(0, 3)))),
    y,
    seededRandom(1),
  );
  expect([...foldOf]).toEqual(rows.map((row) => foldOf[rows.indexOf(row)]));
  for (const label of [0, 1]) {
    const counts = [0, 1, 2, 3, 4].map(
      (fold) => y.filter((own, i) => own === label && foldOf[i] === fold).length,
    );
    expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(1);
  }
});
