// The nodes of the tree that is being grown. table.ts says what a place is.
import { F64, Ints } from "../memory";
import { splitAmongAll } from "./all-columns";
import { splitAmongDrawn } from "./drawn-columns";
import { addToHistogram, sumRoot, weighSet } from "./histograms";
import { listRoot } from "./row-lists";
import { markWeighted } from "./row-sets";
import { leftClean, leftDefective, startSearch } from "./splits";
import { drawnCount, histograms, totals } from "./table";

function cleanAt(place: u32): f64 {
  return load<f64>(totals + 2 * place * F64);
}

function defectiveAt(place: u32): f64 {
  return load<f64>(totals + 2 * place * F64, 8);
}

/** The defective share of a node's weight. */
export function defectiveShare(place: u32): f64 {
  const share = defectiveAt(place) / (cleanAt(place) + defectiveAt(place));
  return share > 0 ? min(share, 1) : 0;
}

/** Makes the rows of some weight the root's. */
export function weighRoot(): void {
  if (drawnCount > 0) {
    listRoot();
    return;
  }
  markWeighted();
  weighSet(0);
  sumRoot();
}

/** Adds `scale` times the weights of the listed rows to the root, where no columns are drawn. */
export function addToRoot(listed: Ints, count: u32, scale: f64): void {
  addToHistogram(listed, count, scale, histograms);
  sumRoot();
}

/**
 * Finds a node's exact best Gini split, as CART does, and says whether any gains something. The children take the
 * place `left` and the next. They can be split only if they `growOn`, and can vote only if they do or `keepRows`.
 */
export function splitNode(place: u32, left: u32, growOn: bool, keepRows: bool): bool {
  const clean = cleanAt(place),
    defective = defectiveAt(place);
  const guard = 1e-14 * (cleanAt(0) + defectiveAt(0)) * (clean + defective);
  if (!(clean * defective > guard)) return false;
  startSearch(clean, defective, guard);
  const splits = drawnCount > 0 ? splitAmongDrawn(place, left) : splitAmongAll(place, left, growOn, keepRows);
  v128.store(totals + 2 * left * F64, f64x2(leftClean, leftDefective));
  v128.store(totals + 2 * left * F64, f64x2(clean - leftClean, defective - leftDefective), 16);
  return splits;
}
