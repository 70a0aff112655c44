// A column that gives the label away by itself.
import { isHistory } from "../column-names.js";
import {
  COPY_CORRELATION,
  correlation,
  LOG_CHANCE,
  logChanceOfHits,
  valueAt,
  type Classes,
  type Flag,
} from "./evidence.js";

/** An exact copy needs less proof than a looser pattern. */
const LOG_CHANCE_OF_COPY = Math.log(0.01);
/** The rows that each class needs before a gap between the classes means anything. */
const ROWS_FOR_GAP = 30;

function allBelow(flag: Flag, low: readonly number[], high: readonly number[]): boolean {
  // A fair column fails within a few rows.
  const first = valueAt(flag, high[0]!);
  if (low.some((row) => valueAt(flag, row) >= first)) return false;
  const top = low.reduce((most, row) => Math.max(most, valueAt(flag, row)), -Infinity);
  return high.every((row) => valueAt(flag, row) > top);
}

export function copiesLabel({ hits, alarms }: Flag, classes: Classes): boolean {
  return (
    alarms === 0 && hits === classes.defective.length && logChanceOfHits(hits, classes) < LOG_CHANCE_OF_COPY
  );
}

/** Why the column is an outcome, or null. */
export function tellsAlone(flag: Flag, classes: Classes): string | null {
  if (copiesLabel(flag, classes)) return "it tells the label of every row";
  const { name, usual, hits, alarms } = flag;
  if (isHistory(name)) return null;
  const isUnlikely = (): boolean => logChanceOfHits(hits, classes) < LOG_CHANCE;
  if (alarms === 0 && isUnlikely()) return `it differs from ${usual} in defective rows only`;
  if (correlation(flag, classes) >= COPY_CORRELATION && isUnlikely())
    return "it tells the label of nearly every row";
  const { clean, defective } = classes;
  const gap =
    Math.min(clean.length, defective.length) >= ROWS_FOR_GAP &&
    (allBelow(flag, clean, defective) || allBelow(flag, defective, clean));
  return gap ? "it parts the defective rows from the clean ones without one error" : null;
}
