// How closely a set of marked rows follows the labels, and how likely that is by chance.
import type { Matrix } from "../../math/matrix.js";

/** The rows that have a label, by class. */
export type Classes = { readonly clean: readonly number[]; readonly defective: readonly number[] };

/** A column read as a flag. It marks the rows that lack `usual`: `hits` are defective and `alarms` are clean. */
export type Flag = {
  readonly name: string;
  readonly x: Matrix;
  readonly column: number;
  readonly usual: number;
  readonly hits: number;
  readonly alarms: number;
};

/** The correlation with the label from which a flag is a copy of it. */
export const COPY_CORRELATION = 0.85;
/** A pattern counts when its chance under shuffled labels is below this. */
export const LOG_CHANCE = Math.log(1e-7);

/** For each column, the value that most of the rows have, if one has a majority (Boyer and Moore's vote). */
function majorities({ columns, data }: Matrix, rows: readonly number[]): Float64Array {
  const [values, leads] = [new Float64Array(columns), new Int32Array(columns)];
  for (let i = 0; i < rows.length; i++) {
    for (let j = 0, at = rows[i]! * columns; j < columns; j++, at++) {
      if (leads[j] === 0) values[j] = data[at]!;
      leads[j]! += 2 * Number(data[at] === values[j]) - 1;
    }
  }
  return values;
}

function countOthers({ columns, data }: Matrix, rows: readonly number[], usual: Float64Array): Int32Array {
  const others = new Int32Array(columns);
  for (let i = 0; i < rows.length; i++) {
    for (let j = 0, at = rows[i]! * columns; j < columns; j++, at++)
      others[j]! += Number(data[at] !== usual[j]);
  }
  return others;
}

/** A count of defects has one value in the clean rows, so each column is read as that value, or another. */
export function readAsFlags(names: readonly string[], x: Matrix, { clean, defective }: Classes): Flag[] {
  const usual = majorities(x, clean);
  const [hits, alarms] = [countOthers(x, defective, usual), countOthers(x, clean, usual)];
  return names.map((name, j) => ({
    name,
    x,
    column: j,
    usual: usual[j]!,
    hits: hits[j]!,
    alarms: alarms[j]!,
  }));
}

export const valueAt = ({ x, column }: Flag, row: number): number => x.data[row * x.columns + column]!;

/** The logarithm of the chance that `hits` rows, taken at random, are all defective. */
export function logChanceOfHits(hits: number, { clean, defective }: Classes): number {
  let total = 0;
  for (let i = 0; i < hits; i++)
    total += Math.log((defective.length - i) / (clean.length + defective.length - i));
  return total;
}

/** The logarithm of the number of ways to pick `picked` of `all`. */
export function logChoices(all: number, picked: number): number {
  let total = 0;
  for (let i = 0; i < picked; i++) total += Math.log((all - i) / (i + 1));
  return total;
}

/** Matthews' correlation of a flag with the label. NaN for a flag that marks all rows or none. */
export function correlation(
  { hits, alarms }: Pick<Flag, "hits" | "alarms">,
  { clean, defective }: Classes,
): number {
  const [marked, all] = [hits + alarms, clean.length + defective.length];
  return (
    (hits * clean.length - alarms * defective.length) /
    Math.sqrt(marked * (all - marked) * clean.length * defective.length)
  );
}
