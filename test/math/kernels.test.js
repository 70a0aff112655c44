import fc from "fast-check";
import { expect, test } from "vitest";
import { countInside } from "../../src/math/columns.js";
import { symmetricEigen } from "../../src/math/eigen.js";
import { krylovBasis } from "../../src/math/lanczos.js";
import { fromRows, row, toRows, transpose, zeros } from "../../src/math/matrix.js";
import { multiplyTransposed } from "../../src/math/multiply.js";
import { withNeighbours } from "../../src/math/neighbours.js";
import { rbfTimes, writeRbfKernel } from "../../src/math/rbf.js";
import { dot, range, sum } from "../../src/math/vector.js";
import { weightedTables } from "../support/tables.js";

const squaredDistance = (a, b) => sum(a.map((value, j) => (value - b[j]) ** 2));
const integerRows = (mostRows) =>
  fc.integer({ min: 1, max: 7 }).chain((length) =>
    fc.array(fc.array(fc.integer({ min: -3, max: 3 }), { minLength: length, maxLength: length }), {
      minLength: 1,
      maxLength: mostRows,
      size: "max",
    }),
  );

test("the tree search finds the neighbours of a plain search, with ties to the earlier row", () => {
  const property = fc.property(integerRows(200), fc.integer({ min: 1, max: 12 }), (rows, k) => {
    const x = fromRows(rows);
    const plain = (skipOwn) =>
      rows.flatMap((query, own) => {
        const distances = rows.map((other) => squaredDistance(query, other));
        return [...rows.keys()]
          .filter((i) => !skipOwn || i !== own)
          .sort((a, b) => distances[a] - distances[b])
          .slice(0, k);
      });
    withNeighbours(x, (search) => {
      expect([...search.ofPoints(x, k).rows]).toEqual(plain(false));
      expect([...search.ofRows(range(x.rows), k).rows]).toEqual(plain(true));
    });
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("on skewed columns too, the nearest row is at the least distance", () => {
  const property = fc.property(weightedTables(), ({ rows }) => {
    const nearest = withNeighbours(fromRows(rows), (search) => search.ofRows(range(rows.length), 1).rows);
    rows.forEach((query, own) => {
      const least = Math.min(
        ...rows.map((other, i) => (i === own ? Infinity : squaredDistance(query, other))),
      );
      expect(squaredDistance(query, rows[nearest[own]])).toBeLessThanOrEqual(least * (1 + 1e-12));
    });
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test("the neighbour search refuses more rows than its limit", () => {
  expect(() => withNeighbours(zeros(200_001, 1), () => null)).toThrow(/at most 200,000 rows/);
});

test("the SIMD product and RBF kernel match plain loops at every size", () => {
  const property = fc.property(integerRows(19), (rows) => {
    const x = fromRows(rows);
    expect(toRows(multiplyTransposed(x, x))).toEqual(rows.map((a) => rows.map((b) => dot(a, b))));
    const kernel = zeros(x.rows, x.rows);
    writeRbfKernel(x, 0.3, kernel);
    const plain = rows.map((a) => rows.map((b) => Math.exp(-0.3 * squaredDistance(a, b))));
    plain.forEach((values, i) =>
      values.slice(0, i + 1).forEach((value, j) => expect(row(kernel, i)[j] / value).toBeCloseTo(1, 12)),
    );
    const weights = rows.map((_, j) => j + 1);
    rbfTimes(x, x, 0.3, fromRows([weights])).data.forEach((value, i) =>
      expect(value / dot(plain[i], weights)).toBeCloseTo(1, 12),
    );
  });
  fc.assert(property, { seed: 1 });
});

test("rows of no values have a product of 0", () => {
  expect(multiplyTransposed(zeros(3, 0), zeros(5, 0))).toEqual(zeros(3, 5));
});

test("a Krylov basis is orthonormal, and holds the images of its vectors", () => {
  const property = fc.property(integerRows(21), (rows) => {
    const a = multiplyTransposed(fromRows(rows), fromRows(rows));
    const write = (into) =>
      rows.forEach((_, i) => into.data.set(row(a, i).subarray(0, i + 1), i * into.columns));
    const starts = [new Float64Array(a.rows).fill(1), Float64Array.from(rows, (_, i) => i * i)];
    const { vectors, images } = krylovBasis(write, starts, 7);
    const expected = multiplyTransposed(vectors, a);
    multiplyTransposed(images, transpose(vectors)).data.forEach((value, at) =>
      expect(value).toBeCloseTo(expected.data[at], 7),
    );
    multiplyTransposed(vectors, vectors).data.forEach((value, at) =>
      expect(value).toBeCloseTo(Number(at % (vectors.rows + 1) === 0), 9),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("eigenpairs satisfy A v = λ v and are orthonormal, also when eigenvalues repeat", () => {
  const property = fc.property(integerRows(12), (rows) => {
    const a = multiplyTransposed(fromRows(rows), fromRows(rows));
    const { values, vectors } = symmetricEigen(a)(a.rows);
    const images = multiplyTransposed(vectors, transpose(a));
    values.forEach((value, i) => {
      expect(value).toBeLessThanOrEqual((values[i - 1] ?? Infinity) + 1e-10);
      row(images, i).forEach((image, j) => expect(image).toBeCloseTo(value * row(vectors, i)[j], 8));
      values.forEach((_, j) => expect(dot(row(vectors, i), row(vectors, j))).toBeCloseTo(Number(i === j), 8));
    });
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a range includes its bounds", () => {
  expect([
    ...countInside(fromRows([[2, 9]]), [
      { low: 0, high: 2 },
      { low: 0, high: 5 },
    ]),
  ]).toEqual([1]);
});
