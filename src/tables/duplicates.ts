import { count } from "../base/text.js";
import { firstEqualRows } from "../math/equal-rows.js";
import { takeRows, type Matrix } from "../math/matrix.js";
import { indicesWhere, take } from "../math/vector.js";
import { describeProject, type Project } from "./project.js";

export type Duplicates = {
  /** The rows that do not repeat an earlier row's metrics and label. */
  readonly distinct: Int32Array;
  /** How many rows share their metrics with a row of the other class. */
  readonly conflicting: number;
};

const [CLEAN, DEFECTIVE, UNKNOWN] = [1, 2, 4];

export function findDuplicates({ x, labels }: Pick<Project, "x" | "labels">): Duplicates {
  const first = firstEqualRows(x);
  const classes = new Uint8Array(x.rows);
  const distinct = indicesWhere(x.rows, (i) => {
    const label = labels?.[i] ?? null;
    const own = label === null ? UNKNOWN : label ? DEFECTIVE : CLEAN;
    const isNew = (classes[first[i]!]! & own) === 0;
    classes[first[i]!]! |= own;
    return isNew;
  });
  const both = CLEAN | DEFECTIVE;
  const conflicting = indicesWhere(
    x.rows,
    (i) => labels?.[i] !== null && (classes[first[i]!]! & both) === both,
  );
  return { distinct, conflicting: conflicting.length };
}

/** Where the given cells are once only `kept` rows remain. */
function cellsOfRows(cells: Int32Array, kept: Int32Array, { rows, columns }: Matrix): Int32Array {
  const places = new Int32Array(rows).fill(-1);
  kept.forEach((row, place) => (places[row] = place));
  return cells
    .map((cell) => places[Math.floor(cell / columns)]! * columns + (cell % columns))
    .filter((cell) => cell >= 0);
}

export function takeProjectRows(project: Project, rows: Int32Array): Project {
  const { x, ids, labels, size, bugs, dates, weights, missing } = project;
  return {
    ...project,
    x: takeRows(x, rows),
    ids: Array.from(rows, (i) => ids[i]!),
    labels: labels && Array.from(rows, (i) => labels[i] ?? null),
    size: size && { name: size.name, values: take(size.values, rows) },
    ...(bugs && { bugs: take(bugs, rows) }),
    ...(dates && { dates: { name: dates.name, values: take(dates.values, rows) } }),
    ...(weights && { weights: take(weights, rows) }),
    ...(missing && { missing: cellsOfRows(missing, rows, x) }),
  };
}

export function withoutDuplicates(project: Project): Project {
  const { distinct } = findDuplicates(project);
  if (distinct.length === project.x.rows) return project;
  const dropped = count(project.x.rows - distinct.length, "duplicate row");
  const notes = [...project.notes, `${describeProject(project)}: dropped ${dropped}.`];
  return { ...takeProjectRows(project, distinct), notes };
}
