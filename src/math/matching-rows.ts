import { reuse } from "../base/reuse.js";
import type { Matrix } from "./matrix.js";

/** A hash table of rows: `heads` holds each bucket's first row, and `next` each row's follower, or -1. */
type Index = { readonly hashes: Int32Array; readonly heads: Int32Array; readonly next: Int32Array };

function hashRows({ rows, columns, data }: Matrix, picked: Int32Array): Int32Array {
  const hashes = new Int32Array(rows);
  for (let i = 0; i < rows; i++) {
    let hash = 1;
    for (let k = 0; k < picked.length; k++) {
      hash = Math.imul(hash ^ data[i * columns + picked[k]!]!, 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    hashes[i] = hash;
  }
  return hashes;
}

function indexRows(x: Matrix, picked: readonly number[]): Index {
  const hashes = hashRows(x, Int32Array.from(picked));
  const heads = new Int32Array(2 ** Math.ceil(Math.log2(2 * x.rows + 1))).fill(-1);
  const index = { hashes, heads, next: new Int32Array(x.rows) };
  for (let i = 0; i < hashes.length; i++) {
    const bucket = hashes[i]! & (heads.length - 1);
    index.next[i] = heads[bucket]!;
    heads[bucket] = i;
  }
  return index;
}

/**
 * The rows of `a`, and in order those of `b`, that may equal a row of the other table in some columns of whole
 * numbers. None that does is missed. Once `a` is indexed, the time goes by the length of `b`.
 */
export function matchingRows(a: Matrix, b: Matrix, columns: readonly number[]): [number[], number[]] {
  const indexOf = (x: Matrix): Index => reuse(x, "index", columns, () => indexRows(x, columns));
  const [{ hashes, heads, next }, wanted] = [indexOf(a), indexOf(b).hashes];
  const [ofA, ofB, found] = [[] as number[], [] as number[], new Set<number>()];
  for (let k = 0; k < wanted.length; k++) {
    const hash = wanted[k]!;
    const before = ofA.length;
    const isKnown = found.has(hash);
    for (let i = isKnown ? -1 : heads[hash & (heads.length - 1)]!; i >= 0; i = next[i]!)
      if (hashes[i] === hash) ofA.push(i);
    if (ofA.length > before) found.add(hash);
    if (isKnown || ofA.length > before) ofB.push(k);
  }
  return [ofA, ofB];
}
