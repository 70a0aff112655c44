// A set of rows has one bit for each row, in `words` words of 64 bits.
import { F64, Ints } from "../memory";
import { defectives, labels, rows, sets, votes, weights, words } from "./table";

export function setAt(place: u32): usize {
  return sets + 8 * place * words;
}

/** 1 if the set holds the row, else 0. */
export function holds(set: usize, row: u32): u32 {
  return (load<u32>(set + (row >> 5) * 4) >> row) & 1;
}

/** Makes the root's set the rows of positive weight. */
export function markWeighted(): void {
  const zero = f64x2.splat(0);
  for (let byte: u32 = 0; byte < words * 8; byte++) {
    const at = weights + byte * 8 * F64;
    const bits =
      i64x2.bitmask(f64x2.gt(v128.load(at), zero)) |
      (i64x2.bitmask(f64x2.gt(v128.load(at, 16), zero)) << 2) |
      (i64x2.bitmask(f64x2.gt(v128.load(at, 32), zero)) << 4) |
      (i64x2.bitmask(f64x2.gt(v128.load(at, 48), zero)) << 6);
    store<u8>(sets + byte, bits);
  }
}

/** Writes the set's rows to `listed`, upwards, and counts them. */
export function listRows(set: usize, listed: usize): u32 {
  let at = listed;
  for (let word: u32 = 0; word < words; word++) {
    for (let bits = load<u64>(set + word * 8); bits !== 0; bits &= bits - 1) {
      store<u32>(at, word * 64 + u32(ctz(bits)));
      at += 4;
    }
  }
  return u32(at - listed) / 4;
}

function sixteenAbove(codes: usize, code: v128): u64 {
  return u64(i8x16.bitmask(i8x16.gt_s(v128.load(codes), code)));
}

/** A bit for each of 64 codes, set if it is above the one that fills `code`. */
export function codesAbove(at: usize, code: v128): u64 {
  return (
    sixteenAbove(at, code) |
    (sixteenAbove(at + 16, code) << 16) |
    (sixteenAbove(at + 32, code) << 32) |
    (sixteenAbove(at + 48, code) << 48)
  );
}

/**
 * Parts a set in two, and gives the left's size less the right's. A row goes right if its code is above `code`, or if it is
 * among the entries from `from` up to `end`. table.ts describes those.
 */
export function splitSet(
  set: usize,
  codes: usize,
  code: i8,
  from: usize,
  end: usize,
  left: usize,
  right: usize,
): i32 {
  const bin = i8x16.splat(code);
  for (let word: u32 = 0; word < words; word++)
    store<u64>(right + word * 8, inline.always(codesAbove(codes + word * 64, bin)));
  for (let at = from; at < end; at += 4) {
    const row = load<u32>(at) >> 2,
      word = right + (row >> 5) * 4;
    store<u32>(word, load<u32>(word) | (1 << row));
  }
  let surplus: i64 = 0;
  for (let at: u32 = 0; at < words * 8; at += 8) {
    const members = load<u64>(set + at),
      rights = members & load<u64>(right + at);
    store<u64>(left + at, members ^ rights);
    store<u64>(right + at, rights);
    surplus += popcnt(members) - 2 * popcnt(rights);
  }
  return i32(surplus);
}

export function addRow(set: usize, row: u32): void {
  store<u8>(set + (row >> 3), u32(load<u8>(set + (row >> 3))) | (1 << (row & 7)));
}

/** Readies the table for `listMisvoted`. */
export function startVoting(): void {
  for (let row: u32 = 0; row < rows; row++) if (load<u8>(labels + row)) addRow(defectives, row);
}

/** Counts a leaf's rows as voted defective. */
export function voteDefective(place: u32): void {
  const set = setAt(place);
  for (let at: u32 = 0; at < words * 8; at += 8)
    store<u64>(votes + at, load<u64>(votes + at) | load<u64>(set + at));
}

/** Lists the root's rows that the votes get wrong, counts them, and forgets the votes. */
export function listMisvoted(listed: Ints): u32 {
  for (let at: u32 = 0; at < words * 8; at += 8)
    store<u64>(votes + at, (load<u64>(votes + at) ^ load<u64>(defectives + at)) & load<u64>(sets + at));
  const count = listRows(votes, listed);
  memory.fill(votes, 0, words * 8);
  return count;
}
