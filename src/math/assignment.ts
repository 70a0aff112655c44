import type { Matrix } from "./matrix.js";

/**
 * Gives each row a column of its own so that the weights add up to the most: the Hungarian method, in its form
 * with shortest augmenting paths. Weights are 0 or more, and a row that would get 0 gets -1.
 *
 * @example
 * heaviestMatching(fromRows([[9, 8], [7, 0]])); // [1, 0]
 */
export function heaviestMatching({ rows, columns, data }: Matrix): Int32Array {
  // Columns of zeros are added until every row can have one. The last is where each path starts.
  const width = Math.max(rows, columns);
  const cost = (i: number, j: number): number => (j < columns ? -data[i * columns + j]! : 0);
  const [rowPrices, columnPrices] = [new Float64Array(rows), new Float64Array(width + 1)];
  const rowOf = new Int32Array(width + 1).fill(-1);
  const cameFrom = new Int32Array(width);
  for (let added = 0; added < rows; added++) {
    const distances = new Float64Array(width + 1).fill(Infinity);
    const reached = new Uint8Array(width + 1);
    let at = width;
    for (rowOf[at] = added; rowOf[at]! >= 0;) {
      reached[at] = 1;
      let nearest = -1;
      for (let j = 0; j < width; j++) {
        if (reached[j]) continue;
        const distance = cost(rowOf[at]!, j) - rowPrices[rowOf[at]!]! - columnPrices[j]!;
        if (distance < distances[j]!) [distances[j], cameFrom[j]] = [distance, at];
        if (nearest < 0 || distances[j]! < distances[nearest]!) nearest = j;
      }
      const step = distances[nearest]!;
      for (let j = 0; j <= width; j++) {
        if (reached[j]) {
          rowPrices[rowOf[j]!]! += step;
          columnPrices[j]! -= step;
        } else distances[j]! -= step;
      }
      at = nearest;
    }
    for (; at !== width; at = cameFrom[at]!) rowOf[at] = rowOf[cameFrom[at]!]!;
  }
  const columnOf = new Int32Array(rows).fill(-1);
  for (let j = 0; j < columns; j++) if (rowOf[j]! >= 0 && cost(rowOf[j]!, j) < 0) columnOf[rowOf[j]!] = j;
  return columnOf;
}
