// Columns whose weighted sum gives the label away, although each looks harmless: all changes and those that
// fixed nothing, say. Their sum has one value in every clean row, and another in defective rows.
import { dependentRows } from "../../math/dependent-rows.js";
import { row as rowOf, zeros } from "../../math/matrix.js";
import { dot, mean } from "../../math/vector.js";
import { LOG_CHANCE, logChanceOfHits, logChoices, valueAt, type Classes, type Flag } from "./evidence.js";

/** The search is quadratic in the columns, so a wider table is searched in overlapping runs of this many. */
const COLUMNS_AT_ONCE = 64;
/** The clean rows that suggest a sum. It is then checked on all rows. */
const ROWS_SAMPLED = 256;
/** Sparse columns agree in the clean rows by luck, so a term must vary in this many. */
const VARYING_ROWS = 8;
/** Smaller shares of a column's spread are rounding. */
const TOLERANCE = 1e-7;

type Term = { readonly flag: Flag; readonly weight: number };

/** Fills `into` with the values of the given rows, less their mean. Gives their spread. */
function centre(flag: Flag, rows: readonly number[], into: Float64Array): number {
  for (let i = 0; i < rows.length; i++) into[i] = valueAt(flag, rows[i]!);
  const middle = mean(into);
  for (let i = 0; i < rows.length; i++) into[i]! -= middle;
  return Math.sqrt(dot(into, into));
}

function constantSums(flags: readonly Flag[], rows: readonly number[]): Term[][] {
  const centred = zeros(flags.length, rows.length);
  const spreads = flags.map((flag, j) => centre(flag, rows, rowOf(centred, j)));
  return dependentRows(centred, TOLERANCE).map((weights) => {
    const spread = spreads[weights.findLastIndex((weight) => weight !== 0)]!;
    const terms = flags.map((flag, k) => ({ flag, weight: weights[k]! }));
    return terms.filter(({ weight }, k) => Math.abs(weight) * spreads[k]! > TOLERANCE * spread);
  });
}

function tellsLabel(terms: readonly Term[], columns: number, classes: Classes): boolean {
  const { clean, defective } = classes;
  const first = clean[0]!;
  const differs = (row: number): boolean => {
    let [change, magnitude] = [0, 0];
    for (const { flag, weight } of terms) {
      const own = valueAt(flag, row);
      const usual = valueAt(flag, first);
      change += weight * (own - usual);
      magnitude += Math.abs(weight) * (Math.abs(own) + Math.abs(usual));
    }
    return Math.abs(change) > TOLERANCE * magnitude;
  };
  const hits = defective.filter(differs).length;
  if (hits === 0 || clean.some(differs)) return false;
  // Any k columns have a sum that is constant in k rows, so each such pick is one more try.
  const logTries =
    logChoices(columns, terms.length) + logChoices(clean.length + defective.length, terms.length);
  return logChanceOfHits(hits, classes) + logTries < LOG_CHANCE;
}

/** Each set of columns with such a sum. */
export function findSums(flags: readonly Flag[], classes: Classes): Flag[][] {
  // By name, so that the file's order plays no part and the columns of one family lie together.
  const varying = flags
    .filter(({ alarms }) => alarms >= VARYING_ROWS)
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const step = Math.ceil(classes.clean.length / ROWS_SAMPLED);
  const rows = classes.clean.filter((_, i) => i % step === 0);
  const half = Math.min(COLUMNS_AT_ONCE / 2, Math.floor(rows.length / 3));
  const found: Flag[][] = [];
  for (let start = 0; half > 0 && (start === 0 || start + half < varying.length); start += half) {
    for (const terms of constantSums(varying.slice(start, start + 2 * half), rows)) {
      if (tellsLabel(terms, varying.length, classes)) found.push(terms.map(({ flag }) => flag));
    }
  }
  return found;
}
