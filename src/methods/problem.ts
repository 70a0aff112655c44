import { InputError } from "../base/errors.js";
import { assertMemory } from "../base/memory.js";
import { isLasting, reuse } from "../base/reuse.js";
import { count, listNames } from "../base/text.js";
import {
  hideLabels,
  stackLater,
  type FitData,
  type Training,
  type Unlabelled,
} from "../parts/contracts/data.js";
import { matchMetrics } from "../tables/match-metrics.js";
import { describeProject, type Project } from "../tables/project.js";
import { column, stackRows, takeColumns, takeRows, zeros, type Matrix } from "../math/matrix.js";
import { concat, indicesOf, sum, take } from "../math/vector.js";

/** Sources and a target on their shared metrics, with the target's labels hidden. */
export type Problem = FitData & {
  readonly notes: readonly string[];
  /** Work that folds, repeats and recipes share. It lives as long as the problem does. */
  readonly cache: WeakMap<object, Map<string, unknown>>;
};

/** Sums of squares of anything larger would overflow. */
const LARGEST_VALUE = 1e100;
/** A pipeline holds a few transformed copies of its tables at a time. */
export const COPIES_HELD = 6;

/** A project's metrics in the given order of columns. */
export function pickColumns(project: Project, columns: readonly number[]): Matrix {
  return reuse(project.x, "columns", columns, () => checkedColumns(project, columns));
}

/** Where the first value lies that is too large or no number, or -1. */
function firstUnusable(values: Float64Array): number {
  for (let at = 0; at < values.length; at++) if (!(Math.abs(values[at]!) <= LARGEST_VALUE)) return at;
  return -1;
}

function checkedColumns(project: Project, columns: readonly number[]): Matrix {
  const isAsIs = columns.length === project.x.columns && columns.every((wanted, j) => wanted === j);
  const x = isAsIs && isLasting(project.x) ? project.x : takeColumns(project.x, columns);
  const at = firstUnusable(x.data);
  if (at < 0) return x;
  throw new InputError(
    `${describeProject(project)}: ${project.metrics[columns[at % x.columns]!]} is ${x.data[at]} in data row ` +
      `${Math.floor(at / x.columns) + 1}. A metric must lie within ±${LARGEST_VALUE}.`,
  );
}

/** A project as a target. `metrics` names its `columns`. */
export function asTarget(
  project: Project,
  metrics: readonly string[],
  columns: readonly number[],
): Unlabelled {
  return hideLabels({
    metrics,
    x: pickColumns(project, columns),
    size: project.size?.values ?? null,
    sizeMetric: metrics.find((_, j) => project.metrics[columns[j]!] === project.size?.name) ?? null,
  });
}

const UNLABELLED = 2;

/** The rows that have a label, and those labels. */
export function labelledRows(project: Project, notes: string[]): { rows: Int32Array; y: Uint8Array } {
  const { labels } = project;
  if (!labels) {
    throw new InputError(
      `${describeProject(project)} has no label column to learn from. Name it with --label.`,
    );
  }
  const classes = new Uint8Array(labels.length);
  for (let i = 0; i < labels.length; i++) classes[i] = labels[i] === null ? UNLABELLED : Number(labels[i]);
  const rows = indicesOf(classes, UNLABELLED, false);
  if (rows.length < labels.length) {
    notes.push(
      `${describeProject(project)}: ${count(labels.length - rows.length, "row")} with no label left out of training.`,
    );
  }
  return { rows, y: take(classes, rows) };
}

/** It is blind to the order of the rows, and far quicker than sorting them. */
function checksumOf({ data }: Matrix): number {
  let checksum = 0;
  for (let at = 0; at < data.length; at++) checksum = (checksum + (data[at]! | 0)) | 0;
  return checksum;
}

function holdSameRows(a: Matrix, b: Matrix): boolean {
  if (a.rows !== b.rows || checksumOf(a) !== checksumOf(b)) return false;
  for (let j = 0; j < a.columns; j++) {
    const other = column(b, j).sort();
    if (
      column(a, j)
        .sort()
        .some((value, i) => value !== other[i])
    )
      return false;
  }
  return true;
}

/** A study finds them once for each project. */
export function labelledOnce(source: Project): ReturnType<typeof labelledRows> & { notes: string[] } {
  const notes: string[] = [];
  return reuse(source, "labels", [], () => ({ ...labelledRows(source, notes), notes }));
}

export function poolSources(
  sources: readonly Project[],
  tables: readonly Matrix[],
  notes: string[],
): Training {
  notes.push(...sources.flatMap((source) => labelledOnce(source).notes));
  return reuse(tables[0] ?? tables, "pool", [...sources, ...tables], () => pool(sources, tables));
}

function pool(sources: readonly Project[], tables: readonly Matrix[]): Training {
  const files = sources.map((source, file) => {
    const { rows, y } = labelledOnce(source);
    const table = tables[file]!;
    return {
      x: rows.length === table.rows ? table : reuse(table, "labelled", [source], () => takeRows(table, rows)),
      y,
      weights: source.weights ? take(source.weights, rows) : new Float64Array(rows.length).fill(1),
      files: new Int32Array(rows.length).fill(file),
    };
  });
  const y = concat(new Uint8Array(), ...files.map((file) => file.y));
  if (sources.length > 0 && !(y.includes(0) && y.includes(1))) {
    throw new InputError(
      `${listNames(sources.map(describeProject), 4)}: no row is ${y.includes(1) ? "clean" : "defective"}. ` +
        "Learning needs both defective and clean rows in the sources.",
    );
  }
  const parts = files.map((file) => file.x).filter(({ rows }) => rows > 0);
  const rest = {
    y,
    weights: concat(new Float64Array(), ...files.map((file) => file.weights)),
    files: concat(new Int32Array(), ...files.map((file) => file.files)),
  };
  return parts.some(isLasting)
    ? stackLater(parts, rest)
    : { x: stackRows(files.map((file) => file.x)), ...rest };
}

/** Tables that share no more than this of the narrower one's metrics were measured in different ways. */
const FEW_SHARED = 0.25;

function fewSharedNotes(sources: readonly Project[], target: Project, shared: readonly string[]): string[] {
  const narrowest = sources.reduce(
    (least, { metrics }) => Math.min(least, metrics.length),
    target.metrics.length,
  );
  if (shared.length > FEW_SHARED * narrowest) return [];
  return [
    `The sources and the target share almost no metrics, so the method sees only ${listNames(shared)}. ` +
      "Join names that mean one metric with --map. Or use all of the target's metrics: predict with no --source, " +
      "which has measured best, or try --method hdp, which pairs metrics by their distributions.",
  ];
}

/**
 * Matches the metrics, pools the sources and hides the target's labels. With no target, as when a model is
 * trained for later, the problem's target has no rows. With no sources, only unsupervised methods can run.
 */
export function poseProblem(sources: readonly Project[], target: Project | null): Problem {
  return poseWithTables(sources, target).problem;
}

/** The same, with all rows of each source on the problem's metrics. */
export function poseWithTables(
  sources: readonly Project[],
  target: Project | null,
): { problem: Problem; tables: Matrix[] } {
  const last = target ?? { ...sources.at(-1)!, x: zeros(0, sources.at(-1)!.x.columns) };
  const projects = [...sources, { ...last, labels: null }];
  const { metrics, columns, notes: matchNotes } = matchMetrics(projects);
  const rows = sum(projects.map(({ x }) => x.rows));
  assertMemory(rows * metrics.length * 8 * COPIES_HELD, `Learning from ${count(rows, "row")}`);

  const tables = sources.map((source, file) => pickColumns(source, columns[file]!));
  const features = asTarget(last, metrics, columns.at(-1)!);
  const twin = sources.find((_, file) => holdSameRows(tables[file]!, features.x));
  if (target && twin) {
    throw new InputError(
      `The source ${describeProject(twin)} holds the same rows as the target ${describeProject(target)}. ` +
        "A project cannot be its own source: leave it out of the sources.",
    );
  }
  const notes = [...(target ? fewSharedNotes(sources, target, metrics) : []), ...matchNotes];
  const train = poolSources(sources, tables, notes);
  return { problem: { train, target: features, notes, cache: new WeakMap() }, tables };
}
