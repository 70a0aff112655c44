import { rescale, standardScalings, type Scaling } from "../../../math/columns.js";
import { stackRows, takeRows, type Matrix } from "../../../math/matrix.js";
import { sampleIndices, type Random } from "../../../math/random.js";

export type Landmarks = {
  /** The rows drawn from the source. */
  readonly sourceRows: Int32Array;
  /** The rows drawn from the target. */
  readonly targetRows: Int32Array;
  readonly scalings: readonly Scaling[];
  /** The source's landmarks and then the target's, standardised together. */
  readonly x: Matrix;
};

/** Draws at most `cap` rows from each side, uniformly: stratifying the target would read its labels. */
export function drawLandmarks(
  source: Matrix,
  target: Matrix,
  cap: number,
  random: (side: string) => Random,
): Landmarks {
  const sourceRows = sampleIndices(source.rows, cap, random("source")).sort();
  const targetRows = sampleIndices(target.rows, cap, random("target")).sort();
  const pooled = stackRows([takeRows(source, sourceRows), takeRows(target, targetRows)]);
  const scalings = standardScalings(pooled);
  return { sourceRows, targetRows, scalings, x: rescale(scalings, pooled) };
}
