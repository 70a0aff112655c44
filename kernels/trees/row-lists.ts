// Where columns are drawn, a node's rows are a stretch of one list, upwards, each as 2 · row + label.
import { F64 } from "../memory";
import { codesAbove } from "./row-sets";
import { cut, setNeighbours, splitColumn } from "./splits";
import {
  codesOf,
  edgeOf,
  entries,
  gathered,
  labels,
  listed,
  rowOf,
  rows,
  spans,
  spare,
  totals,
  weights,
} from "./table";

export function startOf(place: u32): usize {
  return load<u32>(spans + 8 * place);
}

export function endOf(place: u32): usize {
  return load<u32>(spans + 8 * place, 4);
}

function setSpan(place: u32, start: usize, end: usize): void {
  store<u32>(spans + 8 * place, start);
  store<u32>(spans + 8 * place, end, 4);
}

export function listRoot(): void {
  let end = listed,
    clean: f64 = 0,
    defective: f64 = 0;
  for (let row: u32 = 0; row < rows; row++) {
    const weight = load<f64>(weights + row * F64),
      label = u32(load<u8>(labels + row));
    store<u32>(end, 2 * row + label);
    end += 4 * u32(weight > 0);
    clean += weight * f64(i32(label ^ 1));
    defective += weight * f64(i32(label));
  }
  v128.store(totals, f64x2(clean, defective));
  setSpan(0, listed, end);
}

/** Copies the items that `bits` picks among the 64 from `first` on, and gives the end of the copies. */
function copyPicked(first: usize, bits: u64, out: usize): usize {
  for (; bits !== 0; bits &= bits - 1) {
    store<u32>(out, load<u32>(first + 4 * u32(ctz(bits))));
    out += 4;
  }
  return out;
}

function gatherCodes(column: u32, start: usize, end: usize): void {
  const codes = codesOf(column);
  let at = start,
    out = gathered;
  do store<u8>(out++, load<u8>(codes + (load<u32>(at) >> 1)));
  while ((at += 4) < end);
}

/** Of some rows of one bin, those whose entries tell anything: all, or one if the bin holds one value. */
function telling(bits: u64, edge: usize): u64 {
  return load<u32>(edge) === load<u32>(edge, 4) ? bits & (0 - bits) : bits;
}

/**
 * Parts a node's list at the split that was found, keeping each side in order. Says whether both sides have rows.
 * Entries miss the cache, so they are read only for the split's own bin and for the node's `nextBin` above it.
 */
export function partList(place: u32, left: u32, nextBin: u32): bool {
  const start = startOf(place),
    end = endOf(place),
    column = splitColumn();
  const ofColumn = entries + 4 * column * rows,
    lastLeft = load<u32>(ofColumn + 4 * rowOf(cut));
  const bin = i32(load<i8>(codesOf(column) + rowOf(cut))) + 128;
  gatherCodes(column, start, end);
  let leftEnd = start,
    rightEnd = spare;
  // How far the nearest entries lie before and after the cut. A distance to the other side wraps round to a huge one.
  let before = u32.MAX_VALUE,
    after = u32.MAX_VALUE;
  for (let first = start, codes = gathered; first < end; first += 64 * 4, codes += 64) {
    const all = u64.MAX_VALUE >> (64 - min(64, u32(end - first) / 4));
    let rights = all & inline.always(codesAbove(codes, i8x16.splat(i8(bin - 128))));
    const own = bin === 0 ? all : all & inline.always(codesAbove(codes, i8x16.splat(i8(bin - 129))));
    const next = rights & ~inline.always(codesAbove(codes, i8x16.splat(i8(nextBin - 128))));
    let near = telling(own & ~rights, edgeOf(column, bin)) | telling(next, edgeOf(column, nextBin));
    for (; near !== 0; near &= near - 1) {
      const entry = load<u32>(ofColumn + 4 * (load<u32>(first + 4 * u32(ctz(near))) >> 1));
      rights |= u64(entry > lastLeft) << ctz(near);
      before = min(before, lastLeft - entry);
      after = min(after, entry - lastLeft - 4);
    }
    rightEnd = copyPicked(first, rights, rightEnd);
    leftEnd = copyPicked(first, all & ~rights, leftEnd);
  }
  memory.copy(leftEnd, spare, rightEnd - spare);
  setSpan(left, start, leftEnd);
  setSpan(left + 1, leftEnd, end);
  setNeighbours(lastLeft - before, lastLeft + 4 + after);
  return leftEnd > start && leftEnd < end;
}
