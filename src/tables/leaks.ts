// Finds outcome columns whose names give nothing away, by how they follow the labels. Only tables that are
// trained on are searched, so that a target's scores never depend on its labels.
import { column } from "../math/matrix.js";
import { isCodeMetric, isHistory } from "./column-names.js";
import type { Project } from "./project.js";

export type Leak = { readonly metric: string; readonly reason: string };

/** The correlation with the label from which a column is a copy of it. */
const COPY_CORRELATION = 0.85;
/** A pattern counts when its chance under shuffled labels is below this. An exact copy needs less proof. */
const CHANCE = 1e-7;
const CHANCE_OF_COPY = 0.01;
/** The rows that each class needs before a gap between the classes means anything. */
const ROWS_FOR_GAP = 30;

type Classes = { readonly clean: readonly number[]; readonly defective: readonly number[] };

/** The chance that `drawn` of `all` rows, taken at random, are all among a given `marked`. */
function chanceAllAmong(drawn: number, marked: number, all: number): number {
  let chance = 1;
  for (let i = 0; i < drawn && chance > 0; i++) chance *= (marked - i) / (all - i);
  return chance;
}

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

function allBelow(values: Float64Array, low: readonly number[], high: readonly number[]): boolean {
  let top = -Infinity;
  for (const row of low) top = Math.max(top, values[row]!);
  return high.every((row) => values[row]! > top);
}

/** A count of defects has one value in the clean rows, so each column is read as a flag: that value, or another. */
function whyLeak(name: string, values: Float64Array, { clean, defective }: Classes): string | null {
  const usual = majority(values, clean);
  const [hits, alarms] = [countOther(values, defective, usual), countOther(values, clean, usual)];
  const all = clean.length + defective.length;
  const chance = chanceAllAmong(hits, defective.length, all);
  if (alarms === 0 && hits === defective.length && chance < CHANCE_OF_COPY)
    return "it tells the label of every row";
  if (isHistory(name)) return null;
  if (alarms === 0 && chance < CHANCE) return `it differs from ${usual} in defective rows only`;
  const flagged = hits + alarms;
  const correlation =
    (hits * clean.length - alarms * defective.length) /
    Math.sqrt(flagged * (all - flagged) * clean.length * defective.length);
  if (correlation >= COPY_CORRELATION && chance < CHANCE) return "it tells the label of nearly every row";
  const gap =
    Math.min(clean.length, defective.length) >= ROWS_FOR_GAP &&
    (allBelow(values, clean, defective) || allBelow(values, defective, clean));
  return gap ? "it parts the defective rows from the clean ones without one error" : null;
}

type Searched = Pick<Project, "metrics" | "x" | "labels" | "kept">;

function search({ metrics, x, labels, kept = [] }: Searched): Leak[] {
  const classes = { clean: [] as number[], defective: [] as number[] };
  labels?.forEach((label, row) => {
    if (label !== null) classes[label ? "defective" : "clean"].push(row);
  });
  if (classes.clean.length === 0 || classes.defective.length === 0) return [];
  return metrics.flatMap((metric, j) => {
    const reason =
      isCodeMetric(metric) || kept.includes(metric) ? null : whyLeak(metric, column(x, j), classes);
    return reason === null ? [] : [{ metric, reason }];
  });
}

/** A study matches each source with many targets. */
const searched = new WeakMap<Searched, readonly Leak[]>();

/** The metrics of a table that follow its labels as no measure of code does. */
export function findLeaks(table: Searched): readonly Leak[] {
  if (!searched.has(table)) searched.set(table, search(table));
  return searched.get(table)!;
}
