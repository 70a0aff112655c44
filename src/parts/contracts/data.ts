import { stackRows, takeRows, type Indices, type Matrix } from "../../math/matrix.js";
import { concat, indicesOf, indicesWhere, take } from "../../math/vector.js";

export type Features = {
  readonly metrics: readonly string[];
  readonly x: Matrix;
  /** Each row's lines of code, untouched by any step. */
  readonly size: Float64Array | null;
  /** The name in `metrics` of the metric that counts lines, if one does. */
  readonly sizeMetric: string | null;
};

declare const hidden: unique symbol;

export type Unlabelled = Features & { readonly [hidden]: true };

/** The only way to make a target. It drops labels at run time too. */
export function hideLabels({ metrics, x, size, sizeMetric }: Features): Unlabelled {
  return { metrics, x, size, sizeMetric } as Unlabelled;
}

/** In `Training.files`, marks a labelled row of the target project. */
export const TARGET_FILE = -1;

export type Training = {
  readonly x: Matrix;
  /** 1 is defective. */
  readonly y: Uint8Array;
  readonly weights: Float64Array;
  /** The source file of each row, counted from 0, or `TARGET_FILE`. */
  readonly files: Int32Array;
};

/** What a method learns from. The target's columns are the training rows' columns. */
export type FitData = {
  readonly train: Training;
  readonly target: Unlabelled;
  /**
   * For a learner that pairs metrics: those that only sources have, which follow the target's in the training rows.
   * A metric is 0 throughout a file that lacks it.
   */
  readonly others?: readonly string[];
};

/** The rows of the target whose labels a method may learn from. */
export type Known = { readonly rows: Int32Array; readonly y: Uint8Array };

const unstacked = new WeakMap<Training, readonly Matrix[]>();

/** Training rows from one table for each file. They are stacked only if `x` is read: see `filesOf`. */
export function stackLater(tables: readonly Matrix[], { y, weights, files }: Omit<Training, "x">): Training {
  let x: Matrix | undefined;
  const train = {
    get x() {
      return (x ??= stackRows(tables));
    },
    y,
    weights,
    files,
  };
  unstacked.set(train, tables);
  return train;
}

/** Each file's table, where a study keeps them apart so that work on one serves every pool that it is in. */
export const filesOf = (train: Training): readonly Matrix[] | undefined => unstacked.get(train);

export function takeTraining({ x, y, weights, files }: Training, rows: Indices): Training {
  return { x: takeRows(x, rows), y: take(y, rows), weights: take(weights, rows), files: take(files, rows) };
}

export function appendTraining(first: Training, second: Training): Training {
  return {
    x: stackRows([first.x, second.x]),
    y: concat(first.y, second.y),
    weights: concat(first.weights, second.weights),
    files: concat(first.files, second.files),
  };
}

/** The indices of the rows with this label. */
export function classRows(y: Uint8Array, label: number): Int32Array {
  return indicesOf(y, label);
}

/** The indices of the rows that come from the sources. */
export function sourceRows({ files }: Training): Int32Array {
  return indicesWhere(files.length, (i) => files[i] !== TARGET_FILE);
}

/** What a filter leaves: the source rows that it picked, and all known rows. */
export function keepSources(train: Training, picked: Indices): Training {
  const kept = new Uint8Array(train.y.length);
  for (let i = 0; i < picked.length; i++) kept[picked[i]!] = 1;
  return takeTraining(
    train,
    indicesWhere(kept.length, (i) => kept[i] === 1 || train.files[i] === TARGET_FILE),
  );
}

/** The row indices of each file, in the order in which the files first appear. */
export function fileRows({ files }: Training): number[][] {
  const byFile = new Map<number, number[]>();
  let rows: number[] = [];
  for (let i = 0; i < files.length; i++) {
    if (i === 0 || files[i] !== files[i - 1]) byFile.set(files[i]!, (rows = byFile.get(files[i]!) ?? []));
    rows.push(i);
  }
  return [...byFile.values()];
}
