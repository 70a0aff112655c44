// How closely a set of marked rows follows the labels, and how likely that is by chance.

/** The rows that have a label, by class. */
export type Classes = { readonly clean: readonly number[]; readonly defective: readonly number[] };

/** A column read as a flag. It marks the rows that lack `usual`: `hits` are defective and `alarms` are clean. */
export type Flag = {
  readonly name: string;
  readonly values: Float64Array;
  readonly usual: number;
  readonly hits: number;
  readonly alarms: number;
};

/** The correlation with the label from which a flag is a copy of it. */
export const COPY_CORRELATION = 0.85;
/** A pattern counts when its chance under shuffled labels is below this. */
export const LOG_CHANCE = Math.log(1e-7);

/** The value that most of the rows have, if one has a majority (Boyer and Moore's vote). */
function majority(values: Float64Array, rows: readonly number[]): number {
  let [value, lead] = [NaN, 0];
  for (const row of rows) {
    if (lead === 0) value = values[row]!;
    lead += values[row] === value ? 1 : -1;
  }
  return value;
}

function countOther(values: Float64Array, rows: readonly number[], usual: number): number {
  let other = 0;
  for (const row of rows) if (values[row] !== usual) other++;
  return other;
}

/** A count of defects has one value in the clean rows, so a column is read as that value, or another. */
export function readAsFlag(name: string, values: Float64Array, { clean, defective }: Classes): Flag {
  const usual = majority(values, clean);
  const [hits, alarms] = [countOther(values, defective, usual), countOther(values, clean, usual)];
  return { name, values, usual, hits, alarms };
}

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
