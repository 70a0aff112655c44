import fc from "fast-check";
import { expect, test } from "vitest";
import { midranks } from "../../src/math/ranks.js";
import { ascendingOrder } from "../../src/math/sort-order.js";

test("tied values share the mean of their places", () => {
  expect([...midranks([5, 1, 5])]).toEqual([2.5, 1, 2.5]);
});

test("so do they among more distinct values than are worth counting", () => {
  const values = Array.from({ length: 30_000 }, (_, i) => (i * 7) % 15_000);
  expect([...midranks(values)]).toEqual(values.map((value) => 2 * value + 1.5));
});

test("the radix order is that of a stable sort, also for values that single precision cannot tell apart", () => {
  const close = fc.integer({ min: 0, max: 40 }).map((i) => 1e6 + i * 1e-9);
  const values = fc.array(fc.oneof(fc.double({ noNaN: true }), close, fc.nat(3)), { size: "large" });
  fc.assert(
    fc.property(values, (list) => {
      const expected = [...list.keys()].sort((a, b) => (list[a] < list[b] ? -1 : list[a] > list[b] ? 1 : 0));
      expect([...ascendingOrder(list)]).toEqual(expected);
    }),
    { seed: 1 },
  );
});

test("a midrank counts the smaller values and half of the equal ones", () => {
  const values = fc.array(fc.oneof(fc.double({ noNaN: true }), fc.constantFrom(0, -0, 1, -1)), {
    size: "medium",
  });
  const property = fc.property(values, (list) => {
    const count = (keep) => list.filter(keep).length;
    const expected = list.map(
      (own) => count((other) => other < own) + (count((other) => other === own) + 1) / 2,
    );
    expect([...midranks(list)]).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});
