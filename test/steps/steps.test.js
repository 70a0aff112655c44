import { expect, test } from "vitest";
import { fromRows, toRows } from "../../src/math/matrix.js";
import { seededRandom } from "../../src/math/random.js";
import { balance } from "../../src/parts/steps/balance.js";
import { rank } from "../../src/parts/steps/rank.js";
import { similarity } from "../../src/parts/steps/similarity.js";
import { smote } from "../../src/parts/steps/smote.js";

const context = { random: (stream = "") => seededRandom(stream), once: (_owner, _key, compute) => compute() };
const training = (rows, y, files = y.map(() => 0)) => ({
  x: fromRows(rows),
  y: Uint8Array.from(y),
  weights: new Float64Array(y.length).fill(1),
  files: Int32Array.from(files),
});

test("ranks are centred and scaled by √12", () => {
  expect([...rank.apply(null, fromRows([[99], [10]])).data]).toEqual([Math.sqrt(12) / 4, -Math.sqrt(12) / 4]);
});

test("balance gives each class half of its own file's weight", () => {
  const train = training([[0], [0], [0], [0], [0], [0]], [1, 0, 0, 0, 1, 0], [0, 0, 0, 0, 1, 1]);
  expect([...balance.run({ train }, { classes: "equal", files: "natural" }).weights]).toEqual([
    2,
    2 / 3,
    2 / 3,
    2 / 3,
    1,
    1,
  ]);
  expect([...balance.run({ train }, { classes: "natural", files: "equal" }).weights]).toEqual([
    0.75, 0.75, 0.75, 0.75, 1.5, 1.5,
  ]);
});

test("similarity weighs a row by s / (k − s + 1)²", () => {
  const task = {
    train: training(
      [
        [1, 1],
        [1, 9],
        [9, 9],
      ],
      [0, 1, 0],
    ),
    target: {
      x: fromRows([
        [0, 0],
        [2, 2],
      ]),
    },
  };
  expect([...similarity.run(task, {}, context).weights]).toEqual([2, 0.25, 0]);
});

test.each([
  ["balance", 36],
  ["double", 4],
])("SMOTE to %s adds rows between a defective row and its neighbour", (amount, added) => {
  const defective = [
    [0, 0],
    [1, 2],
    [100, 0],
    [101, -3],
  ];
  const rows = [...defective, ...Array.from({ length: 40 }, (_, i) => [i, 50])];
  const result = smote.run(
    {
      train: training(
        rows,
        rows.map((_, i) => Number(i < 4)),
      ),
    },
    { neighbours: 1, amount },
    context,
  );
  expect(toRows(result.x).slice(0, 44)).toEqual(rows);
  expect(result.y.slice(44)).toEqual(new Uint8Array(added).fill(1));
  for (const [a, b] of toRows(result.x).slice(44)) {
    expect(a % 100).toBeGreaterThan(0);
    expect(a % 100).toBeLessThan(1);
    expect(b).toBeCloseTo(a < 50 ? 2 * a : -3 * (a - 100), 10);
  }
});
