import { InputError } from "../base/errors.js";
import { count } from "../base/text.js";
import type { Known } from "../parts/contracts/data.js";
import { matchMetrics } from "../tables/match-metrics.js";
import { describeProject, type Project } from "../tables/project.js";
import { row, stackRows, takeRows, type Matrix } from "../math/matrix.js";
import { concat, median, take } from "../math/vector.js";
import { partByCopies } from "../math/copies.js";
import { findOverlaps } from "./overlap.js";
import { labelledRows, pickColumns } from "./problem.js";

export type WithKnown = {
  /** The target's rows, and after them the known rows that it lacks. It has no labels. */
  readonly whole: Project;
  readonly known: Known;
  /** The target's rows that training may have seen, and that therefore count in no measure. */
  readonly seen: ReadonlySet<number>;
  readonly notes: readonly string[];
};

const hasNames = ({ ids }: Project): boolean => ids.some((id, i) => id !== String(i + 1));

/** Gives a text that is the same for a row in either file. A missing cell counts as missing, not as a median. */
function rowKeys(
  project: Project,
  x: Matrix,
  columns: readonly number[],
  named: boolean,
): (i: number) => string {
  const missing = new Set(project.missing);
  return (i) => {
    const cells = Array.from(row(x, i), (value, j) =>
      missing.has(i * project.x.columns + columns[j]!) ? "" : value,
    );
    return `${cells.join()}:${named ? project.ids[i] : ""}`;
  };
}

/** Makes one project of a target and its labelled rows. Rows are recognised by their metrics and names. */
export function addKnownRows(target: Project, labelled: Project): WithKnown {
  const { metrics, columns, notes: matchNotes } = matchMetrics([labelled, target]);
  const notes = [...matchNotes];
  const { rows: usable, y } = labelledRows(labelled, notes);
  if (y.length === 0) throw new InputError(`${describeProject(labelled)}: no known row has a label.`);
  const knownX = pickColumns(labelled, columns[0]!);
  const targetX = pickColumns(target, columns[1]!);
  const targetIds = new Set(hasNames(target) ? target.ids : []);
  // Names tell equal rows apart only if the two files name their rows alike.
  const named = hasNames(labelled) && labelled.ids.some((id) => targetIds.has(id));

  const knownKeys = Array.from(usable, rowKeys(labelled, knownX, columns[0]!, named));
  const twins = new Map(knownKeys.map((key) => [key, [] as number[]]));
  const targetKey = rowKeys(target, targetX, columns[1]!, named);
  for (let i = targetX.rows - 1; i >= 0; i--) twins.get(targetKey(i))?.push(i);
  const seen = new Set([...twins.values()].flat());
  // A copy under another name, or with rounded values, gives its label away just as well.
  const usableX = takeRows(knownX, usable);
  if (findOverlaps([usableX], targetX)[0]) for (const i of partByCopies(targetX, usableX).copied) seen.add(i);
  if (seen.size > 0) {
    notes.push(
      `${count(seen.size, "row")} of the target ${seen.size === 1 ? "is" : "are"} also among the known rows: scored, but left out of every measure.`,
    );
  }

  const added: number[] = [];
  const rows = usable.map((i, k) => twins.get(knownKeys[k]!)!.pop() ?? targetX.rows + added.push(i) - 1);
  const sizes = (own: Float64Array): Float64Array =>
    concat(
      own,
      labelled.size ? take(labelled.size.values, added) : new Float64Array(added.length).fill(median(own)),
    );
  const whole = {
    name: target.name,
    path: target.path,
    metrics,
    x: stackRows([targetX, takeRows(knownX, added)]),
    ids: target.ids.concat(added.map((i) => labelled.ids[i]!)),
    labels: null,
    size: target.size && { name: target.size.name, values: sizes(target.size.values) },
    notes: [],
  };
  return { whole, known: { rows, y }, seen, notes };
}
