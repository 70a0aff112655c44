import { fromRows, type Matrix } from "./matrix.js";
import { dot } from "./vector.js";
import { roundUp, startAt, withWorkspace, type Kernels } from "./workspace.js";

export type KrylovBasis = {
  /** Orthonormal rows q. The first spans the first starting vector. */
  readonly vectors: Matrix;
  /** Row j holds K qⱼ in the coordinates of `vectors`. The last few vectors may have no row here. */
  readonly images: Matrix;
};

/** A remainder this much shorter than the longest image is rounding, not a new direction. */
const VANISHED = 1e-11;

/** The basis so far: `count` rows of `width` values, with room for as many as `overlaps` is long. */
type Growing = {
  readonly basis: Float64Array;
  readonly overlaps: Float64Array;
  readonly width: number;
  readonly kernels: Kernels;
  count: number;
};

/** Makes what is new in `vector` the next basis vector, and gives the vector's coordinates. */
function absorb(growing: Growing, vector: Float64Array, nearFrom: number, scale: number): Float64Array {
  const { basis, overlaps, width, kernels, count } = growing;
  const coordinates = new Float64Array(overlaps.length);
  // In exact arithmetic an image overlaps only the latest vectors. The second pass removes the rounding.
  for (const from of [nearFrom, 0]) {
    const others = startAt(basis, from * width);
    kernels.multiplyTransposed({
      a: vector,
      rowsA: 1,
      b: others,
      rowsB: count - from,
      length: width,
      out: overlaps,
    });
    kernels.addRows({
      rows: others,
      count: count - from,
      length: width,
      factors: overlaps,
      scale: -1,
      out: vector,
    });
    for (let i = from; i < count; i++) coordinates[i]! += overlaps[i - from]!;
  }
  const length = Math.sqrt(dot(vector, vector));
  if (count === overlaps.length || !(length > VANISHED * scale)) return coordinates;
  for (let i = 0; i < width; i++) basis[count * width + i] = vector[i]! / length;
  coordinates[growing.count++] = length;
  return coordinates;
}

type Product = Readonly<Record<"matrix" | "paired" | "products" | "block", Float64Array>>;

/** Leaves the lower triangle T with T + Tᵀ = K, as far as the kernel reads. */
function keepTriangle(matrix: Float64Array, width: number): void {
  for (let i = 0; i < width; i++) {
    matrix[i * width + i]! /= 2;
    matrix.fill(0, i * width + i + 1, i * width + roundUp(i + 1, 4));
  }
}

/** Writes K times two rows of the basis to `block`. They share one pass over the matrix. */
function multiplyTwo(
  { basis, width, kernels }: Growing,
  { matrix, paired, products, block }: Product,
  first: number,
  second: number,
): void {
  for (let i = 0; i < width; i++) {
    paired[2 * i] = basis[first * width + i]!;
    paired[2 * i + 1] = basis[second * width + i]!;
  }
  kernels.addSymmetricProduct({ triangle: matrix, size: width, x: paired, out: products.fill(0) });
  for (let i = 0; i < width; i++) {
    block[i] = products[2 * i]!;
    block[width + i] = products[2 * i + 1]!;
  }
}

/**
 * Block Lanczos with full reorthogonalisation: a basis of the starting vectors and of their images under
 * powers of a symmetric matrix K, whose lower triangle `writeMatrix` puts into the top left of its argument.
 * It takes `products` products with K, or fewer when the space is exhausted.
 */
export function krylovBasis(
  writeMatrix: (into: Matrix) => void,
  starts: readonly Float64Array[],
  products: number,
): KrylovBasis {
  const size = starts[0]!.length;
  const width = roundUp(size, 4);
  const most = Math.min(products + starts.length, size);
  const layout = {
    matrix: [Float64Array, width * width],
    basis: [Float64Array, most * width],
    paired: [Float64Array, 2 * width],
    products: [Float64Array, 2 * width],
    block: [Float64Array, 2 * width],
    overlaps: [Float64Array, most],
  } as const;
  return withWorkspace(layout, (arrays, kernels) => {
    const { matrix, basis, block, overlaps } = arrays;
    writeMatrix({ rows: size, columns: width, data: matrix });
    keepTriangle(matrix, width);
    const growing = { basis, overlaps, width, kernels, count: 0 };
    const pair = [block.subarray(0, width), block.subarray(width)];
    for (const start of starts) {
      block.set(start);
      absorb(growing, pair[0]!, 0, Math.sqrt(dot(start, start)));
    }
    const images: Float64Array[] = [];
    let longest = 0;
    while (images.length < Math.min(growing.count, products)) {
      const together = Math.min(2, Math.min(growing.count, products) - images.length);
      multiplyTwo(growing, arrays, images.length, images.length + together - 1);
      for (const image of pair.slice(0, together)) {
        longest = Math.max(longest, Math.sqrt(dot(image, image)));
        images.push(absorb(growing, image, Math.max(images.length - starts.length, 0), longest));
      }
    }
    return {
      vectors: fromRows(
        Array.from({ length: growing.count }, (_, i) => basis.subarray(i * width, i * width + size)),
      ),
      images: fromRows(images.map((coordinates) => coordinates.subarray(0, growing.count))),
    };
  });
}
