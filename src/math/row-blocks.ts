import type { Matrix } from "./matrix.js";

/** The linear fits keep their rows column by column, in blocks of this many, which fit the processor's cache. */
export const BLOCK = 128;

/** Where a row's first value goes, when each row has `size` values. The next is BLOCK further on. */
export function placeOfRow(row: number, size: number): number {
  return (row - (row % BLOCK)) * size + (row % BLOCK);
}

/** Centres the columns and adds one of ones, from row `first` on. The last block's padding stays zero, and adds nothing. */
export function packBlocks(
  { rows, columns, data }: Matrix,
  means: Float64Array,
  size: number,
  blocks: Float64Array,
  first: number = 0,
): void {
  // Column by column within a block: a row's places lie a power of two apart, and would evict each other from the cache.
  for (let start = 0; start < rows;) {
    const length = Math.min(BLOCK - ((first + start) % BLOCK), rows - start);
    let at = placeOfRow(first + start, size);
    for (let j = 0; j < columns; j++, at += BLOCK) {
      const mean = means[j]!;
      for (let i = 0, from = start * columns + j; i < length; i++, from += columns)
        blocks[at + i] = data[from]! - mean;
    }
    blocks.fill(1, at, at + length);
    start += length;
  }
}
