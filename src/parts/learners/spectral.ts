import { flagAbove, learner } from "../contracts/parts.js";
import { integer } from "../contracts/settings.js";
import { rescale, standardScalings } from "../../math/columns.js";
import { symmetricEigen } from "../../math/eigen.js";
import { krylovBasis } from "../../math/lanczos.js";
import { fromRows, row, sliceRows, takeRows, transpose, type Matrix } from "../../math/matrix.js";
import { multiplyTransposed } from "../../math/multiply.js";
import { seededRandom } from "../../math/random.js";
import { distinctRows, rowOrder, spreadIndices } from "../../math/rows.js";
import { range, sum } from "../../math/vector.js";

/** Distinct rows, each standing for `counts` equal ones. */
type Graph = ReturnType<typeof distinctRows>;

/** W is close to a matrix of low rank, so few products settle its leading eigenvectors. */
const PRODUCTS = 40;
const BLOCK = 128;

/** Visits each row of `z` with its dot products with the nodes. The positive ones are the weights of its edges. */
function forEachProducts(z: Matrix, nodes: Matrix, visit: (i: number, products: Float64Array) => void): void {
  for (let start = 0; start < z.rows; start += BLOCK) {
    const products = multiplyTransposed(sliceRows(z, start, Math.min(start + BLOCK, z.rows)), nodes);
    for (let i = 0; i < products.rows; i++) visit(start + i, row(products, i));
  }
}

/** Σ max(product, 0) · value. Adding the magnitude needs no branch, which here would be a coin toss. */
function sumOverEdges(products: Float64Array, values: Float64Array): number {
  let total = 0;
  for (let j = 0; j < values.length; j++) total += (products[j]! + Math.abs(products[j]!)) * values[j]!;
  return total / 2;
}

/** Each node's degree. A row has edges to its equals, but none to itself. */
function degreesOf({ x, counts }: Graph): Float64Array {
  const degrees = new Float64Array(x.rows);
  const others = Float64Array.from(counts);
  forEachProducts(x, x, (i, products) => {
    others[i]!--;
    degrees[i] = sumOverEdges(products, others);
    others[i]!++;
  });
  return degrees;
}

/** The leading eigenvector of a symmetric matrix among those orthogonal to its eigenvector `first`. */
function nextEigenvector(writeMatrix: (into: Matrix) => void, first: Float64Array): Float64Array {
  const { vectors, images } = krylovBasis(
    writeMatrix,
    [first, first.map(seededRandom("spectral"))],
    PRODUCTS,
  );
  const rest = Array.from(range(images.rows).subarray(1));
  if (rest.length === 0) return first.map(() => 0);
  const projected = fromRows(rest.map((i) => rest.map((j) => row(images, Math.max(i, j))[Math.min(i, j)]!)));
  return multiplyTransposed(symmetricEigen(projected)(1).vectors, transpose(takeRows(vectors, rest))).data;
}

/**
 * D^(−1/2) times the second eigenvector of D^(−1/2) W D^(−1/2), whose first is D^(1/2) 1. Merging equal rows
 * scales both by the root of the counts. The result has a mean square of 1, when weighted by degree.
 */
function fiedlerVector(graph: Graph, degrees: Float64Array): Float64Array {
  const { x, counts } = graph;
  const first = degrees.map((degree, i) => Math.sqrt(degree * counts[i]!));
  const volume = Math.sqrt(sum(first.map((root) => root * root)));
  if (volume === 0) return first;
  const scales = first.map((root, i) => (root > 0 ? counts[i]! / root : 0));
  const writeMatrix = ({ columns, data }: Matrix): void =>
    forEachProducts(x, x, (i, products) => {
      for (let j = 0; j < x.rows; j++) {
        data[i * columns + j] = ((products[j]! + Math.abs(products[j]!)) / 2) * scales[i]! * scales[j]!;
      }
      data[i * columns + i]! *= 1 - 1 / counts[i]!;
    });
  return nextEigenvector(writeMatrix, first).map((entry, i) => first[i]! && (volume * entry) / first[i]!);
}

/** Nyström's extension: but for one factor, a row's entry is the mean over its edges of the nodes' entries. */
function extend({ x, counts }: Graph, entries: Float64Array, z: Matrix): Float64Array {
  const result = new Float64Array(z.rows);
  const weights = Float64Array.from(counts);
  const weighted = entries.map((entry, j) => entry * counts[j]!);
  forEachProducts(z, x, (i, products) => {
    result[i] = sumOverEdges(products, weighted) / (sumOverEdges(products, weights) || 1);
  });
  return result;
}

function spectralScores(x: Matrix, mostNodes: number): Float64Array {
  const order = rowOrder(x);
  const sorted = takeRows(x, order);
  const z = rescale(standardScalings(sorted), sorted);
  const whole = distinctRows(z);
  const graph =
    whole.x.rows <= mostNodes ? whole : distinctRows(takeRows(z, spreadIndices(z.rows, mostNodes)));
  const ofNodes = fiedlerVector(graph, degreesOf(graph));
  const entries = graph === whole ? ofNodes : extend(graph, ofNodes, whole.x);
  const lean = sum(entries.map((entry, i) => Math.sign(entry) * whole.counts[i]! * sum(row(whole.x, i))));
  const scores = new Float64Array(x.rows);
  let place = 0;
  entries.forEach((entry, i) => {
    for (let copy = 0; copy < whole.counts[i]!; copy++)
      scores[order[place++]!] = lean < 0 ? 0 - entry : entry;
  });
  return scores;
}

/**
 * Zhang et al. (2016): the normalised cut of the graph W = max(Z Zᵀ, 0) on the standardised target. The side with
 * the larger metrics is defective. The graph is quadratic in its nodes, so a large target is sampled for it.
 */
export const spectral = learner({
  kind: "spectral",
  summary: "Cuts the target's rows into two connected groups, and flags the one with larger metrics.",
  scale: "order",
  unsupervised: true,
  relative: true,
  settings: { nodes: integer(2000, [10, 10_000], "the most distinct rows in the graph") },
  fit: (_, { nodes }) => ({ nodes }),
  score: ({ nodes }, { x }) => flagAbove(spectralScores(x, nodes), 0),
});
