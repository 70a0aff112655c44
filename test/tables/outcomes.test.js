import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inspect } from "../../src/index.js";
import { fromRows } from "../../src/math/matrix.js";
import { findLeaks, isFairElsewhere } from "../../src/tables/leaks.js";

const draws = (seed, rows) =>
  fc.sample(fc.noBias(fc.array(fc.nat(999), { minLength: 64, maxLength: 64 })), { seed, numRuns: rows });

/** Random labels and two metrics of noise, beside what `extra` makes of each row's defects and random numbers. */
function tableWith(extra, { seed = 1, rows = 300, rate = 300 } = {}) {
  const made = draws(seed, rows).map(([loc, wide, draw, many, ...random], i) => {
    const defects = draw < rate ? 1 + (many % 2) : 0;
    return { defects, cells: { loc, wide, ...extra(defects, random, i) } };
  });
  return {
    name: `table${"abcdefgh"[seed % 8]}`,
    path: null,
    metrics: Object.keys(made[0].cells),
    x: fromRows(made.map(({ cells }) => Object.values(cells))),
    labels: made.map(({ defects }) => defects > 0),
    ids: made.map((_, i) => String(i)),
    size: null,
    notes: [],
  };
}

const leaksOf = (table) => findLeaks(table).map(({ metric }) => metric);
const columns = (amount, valueOf) =>
  Object.fromEntries(Array.from({ length: amount }, (_, k) => [`q${k}`, valueOf(k)]));

const MIXES = {
  "a column for each issue": (defects, [pick]) => columns(12, (k) => Number(defects > 0 && pick % 12 === k)),
  "issues of one or two rows": (defects, [pick]) =>
    columns(60, (k) => Number(defects > 0 && pick % 60 === k)),
  "counts by severity": (defects, [pick]) => columns(4, (k) => (pick % 4 === k ? defects : 0)),
  "issues for most defects": (defects, [pick]) => columns(12, (k) => Number(defects > 0 && pick % 18 === k)),
  "flags that are 1 when clean": (defects, [pick]) =>
    columns(9, (k) => Number(defects === 0 || pick % 9 !== k)),
  "a difference": (defects, [other]) => ({ all: other + defects, other }),
  "a weighted sum of three": (defects, [p, q]) => ({ p, q, r: 0.5 * p + 3 * q + defects }),
  "two flags that differ": (defects, [p]) => ({ p: p % 2, q: (p + Number(defects > 0)) % 2 }),
};

describe("columns that give the label away together", () => {
  test.each(Object.keys(MIXES))("are outcomes: %s", (mix) => {
    for (let seed = 1; seed <= 5; seed++) {
      const table = tableWith(MIXES[mix], { seed });
      expect(leaksOf(table)).toEqual(table.metrics.slice(2));
    }
  });

  test("are found in a small table, and where a few clean rows are marked too", () => {
    expect(leaksOf(tableWith(MIXES["counts by severity"], { rows: 40 }))).toHaveLength(4);
    const revised = (defects, [pick], i) =>
      columns(8, (k) => Number((defects > 0 || i % 40 === 0) && pick % 8 === k));
    expect(leaksOf(tableWith(revised))).toHaveLength(8);
  });

  test("are found among hundreds of sparse metrics", () => {
    const wide = (defects, [pick], i) => ({
      ...columns(3, (k) => Number(defects > 0 && pick % 3 === k)),
      ...Object.fromEntries(Array.from({ length: 300 }, (_, k) => [`rule_${k}`, Number(i === k % 150)])),
    });
    expect(leaksOf(tableWith(wide, { rows: 150, rate: 100 })).join(" ")).toBe("q0 q1 q2");
  });

  test("leave a sparse metric, a sum that holds in every row, history and --keep alone", () => {
    const table = tableWith((defects, [pick, p, q], i) => ({
      ...columns(4, (k) => (pick % 4 === k ? defects : 0)),
      sparse: Number(i % 30 === 0),
      past_fixes: Number(defects > 0 && i % 9 === 0),
      p,
      q,
      total: p + q,
    }));
    expect(leaksOf({ ...table, kept: ["q0"] })).toEqual(["q1", "q2", "q3"]);
  });

  test("are found under names that speak of the past, if they tell every label", () => {
    const named = (defects, [pick]) =>
      Object.fromEntries([0, 1, 2].map((k) => [`last_p${k}`, pick % 3 === k ? defects : 0]));
    expect(leaksOf(tableWith(named))).toEqual(["last_p0", "last_p1", "last_p2"]);
  });

  test("do not include a sparse metric that stands beside a copy of the label", () => {
    const table = tableWith((defects, _, i) => ({ copy: defects, rare: Number(defects > 0 && i < 9) }));
    expect(leaksOf(table)).toEqual(["copy"]);
  });
});

test("sparse metrics that lean towards defects are no outcomes, however small the table", () => {
  const sparse = (defects, random) =>
    columns(60, (k) => (random[k] < (defects > 0 ? 40 : 15) ? 1 + (random[k] % 3) : 0));
  for (const rows of [12, 30, 100, 300]) {
    for (let seed = 1; seed <= 10; seed++)
      expect(leaksOf(tableWith(sparse, { seed, rows, rate: 80 * seed }))).toEqual([]);
  }
});

describe("a metric that follows the labels in one table", () => {
  const odd = (seed) => tableWith((defects, [p]) => ({ churn: defects * (p % 2) }), { seed });
  const fair = (seed) => tableWith((_, [p]) => ({ churn: p % 7 }), { seed });
  const copy = tableWith((defects) => ({ churn: defects }));
  const constant = tableWith(() => ({ churn: 0 }));
  const isFair = (...tables) => isFairElsewhere(tables.map((table) => [table, "churn"]));

  test("is fair only if the others show it", () => {
    expect([isFair(odd(1), fair(2)), isFair(copy, fair(2), fair(3))]).toEqual([true, true]);
    expect([isFair(odd(1)), isFair(odd(1), constant), isFair(copy, fair(2))]).toEqual([false, false, false]);
    expect(isFair(odd(1), odd(2), fair(3), fair(4))).toBe(false);
  });

  test("is fair if it marks few rows there, and few in the others", () => {
    const rare = (seed, every) =>
      tableWith((defects, _, i) => ({ churn: Number(defects > 0 && i % every === 0) }), { seed, rows: 900 });
    expect([leaksOf(rare(1, 9)), isFair(rare(1, 9)), isFair(rare(1, 9), rare(2, 90))]).toEqual([
      ["churn"],
      false,
      true,
    ]);
  });

  test("has that role in inspect", async () => {
    const roleIn = async (...paths) => (await inspect({ paths })).files[0].columns.at(-1).role;
    expect([await roleIn(odd(1)), await roleIn(odd(1), fair(2), fair(3))]).toEqual(["outcome", "metric"]);
  });
});
