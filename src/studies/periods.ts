import { indicesWhere, median } from "../math/vector.js";
import { takeProjectRows } from "../tables/duplicates.js";
import type { Project } from "../tables/project.js";

/** Rows of the project, in the order of its file. */
export type Period = { readonly past: Int32Array; readonly present: Int32Array };

const DAY_MS = 86_400_000;

/**
 * Cuts the rows into `count` + 1 spans of about equal numbers. Each span but the first is a test period, and
 * its past ends `gap` days before it begins. Rows of one date stay together, so there may be fewer periods.
 */
export function periodsOf(dates: Float64Array, count: number, gap: number): Period[] {
  const sorted = dates.toSorted();
  const cuts = Array.from(
    { length: count },
    (_, i) => sorted[Math.floor(((i + 1) * sorted.length) / (count + 1))]!,
  );
  // When the first date holds more than a span, the first period begins with the next.
  const second = sorted.find((date) => date > sorted[0]!);
  const starts = second === undefined ? [] : [...new Set(cuts.map((cut) => Math.max(cut, second)))];
  return starts.map((start, i) => ({
    past: indicesWhere(dates.length, (row) => dates[row]! < start - gap * DAY_MS),
    present: indicesWhere(
      dates.length,
      (row) => dates[row]! >= start && dates[row]! < (starts[i + 1] ?? Infinity),
    ),
  }));
}

function presentMedian({ x, missing }: Project, j: number): number {
  const absent = new Set(missing);
  const present = x.data.filter((_, cell) => cell % x.columns === j && !absent.has(cell));
  return present.length > 0 ? median(present) : 0;
}

/** A period's two tables. A missing cell took the median of the whole file, and now takes that of the past. */
export function tablesOf(project: Project, period: Period): { past: Project; present: Project } {
  const [past, present] = [takeProjectRows(project, period.past), takeProjectRows(project, period.present)];
  const medians: number[] = [];
  for (const { x, missing = [] } of [past, present]) {
    for (const cell of missing)
      x.data[cell] = medians[cell % x.columns] ??= presentMedian(past, cell % x.columns);
  }
  return { past: { ...past, missing: undefined }, present: { ...present, missing: undefined } };
}
