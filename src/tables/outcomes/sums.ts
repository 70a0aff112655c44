// Columns whose weighted sum gives the label away, although each looks harmless: all changes and those that
// fixed nothing, say. Their sum has one value in every clean row, and another in defective rows.
import { addScaled, dot, mean, scale } from "../../math/vector.js";
import { LOG_CHANCE, logChanceOfHits, logChoices, type Classes, type Flag } from "./evidence.js";

/** The search is quadratic in the columns, so a wider table is searched in overlapping runs of this many. */
const COLUMNS_AT_ONCE = 64;
/** The clean rows that suggest a sum. It is then checked on all rows. */
const ROWS_SAMPLED = 256;
/** Sparse columns agree in the clean rows by luck, so a term must vary in this many. */
const VARYING_ROWS = 8;
/** Smaller shares of a column's spread are rounding. */
const TOLERANCE = 1e-7;

type Term = { readonly flag: Flag; readonly weight: number };

/** By Gram-Schmidt: a column with nothing left, once the earlier ones are taken out, is a sum of those. */
function constantSums(flags: readonly Flag[], rows: readonly number[]): Term[][] {
  const basis: { readonly rest: Float64Array; readonly weights: Float64Array }[] = [];
  const spreads: number[] = [];
  const sums: Term[][] = [];
  flags.forEach(({ values }, j) => {
    const rest = new Float64Array(rows.length);
    for (let i = 0; i < rows.length; i++) rest[i] = values[rows[i]!]!;
    const centre = mean(rest);
    for (let i = 0; i < rows.length; i++) rest[i]! -= centre;
    const spread = (spreads[j] = Math.sqrt(dot(rest, rest)));
    if (!(spread > 0)) return;
    const weights = new Float64Array(flags.length);
    weights[j] = 1;
    for (const earlier of basis) {
      const shared = dot(rest, earlier.rest);
      addScaled(rest, -shared, earlier.rest);
      addScaled(weights, -shared, earlier.weights);
    }
    const left = Math.sqrt(dot(rest, rest));
    if (left > TOLERANCE * spread) {
      for (const vector of [rest, weights]) scale(vector, 1 / left);
      basis.push({ rest, weights });
    } else {
      const terms = flags.map((flag, k) => ({ flag, weight: weights[k]! }));
      sums.push(terms.filter(({ weight }, k) => Math.abs(weight) * spreads[k]! > TOLERANCE * spread));
    }
  });
  return sums;
}

function tellsLabel(terms: readonly Term[], columns: number, classes: Classes): boolean {
  const { clean, defective } = classes;
  const first = clean[0]!;
  const differs = (row: number): boolean => {
    let [change, magnitude] = [0, 0];
    for (const { flag, weight } of terms) {
      change += weight * (flag.values[row]! - flag.values[first]!);
      magnitude += Math.abs(weight) * (Math.abs(flag.values[row]!) + Math.abs(flag.values[first]!));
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
