import { InputError } from "../base/errors.js";
import { fileRows, hideLabels, takeTraining, type Known } from "../parts/contracts/data.js";
import { copySets, FOLDS, foldsKeepingCopies } from "../math/folds.js";
import { partByCopies } from "../math/copies.js";
import { column, takeRows } from "../math/matrix.js";
import { DEFAULT_SEED, sampleIndices, seededRandom, type Random } from "../math/random.js";
import { standardRanks } from "../math/ranks.js";
import { concat, indicesOf, indicesWhere, sum, take } from "../math/vector.js";
import { findOverlaps } from "./overlap.js";
import type { Problem } from "./problem.js";
import type { Recipe } from "./recipe.js";
import { runRecipe, type RunOptions } from "./run-recipe.js";

/**
 * Labelled rows, each scored by a model that did not learn from it. Scores are given as standard ranks within
 * the row's project, which makes those of different models comparable.
 */
export type HeldOut = { readonly ranks: Float64Array; readonly y: Uint8Array };

const randomFor = ({ seed = DEFAULT_SEED, repeat = 0, fold = 0 }: RunOptions): Random =>
  seededRandom(seed, repeat, fold, "held-out");

/** Cross-fits the known rows: each fifth is scored by a model that knew the other four. */
export function holdOutKnown(recipe: Recipe, problem: Problem, known: Known, options: RunOptions): HeldOut {
  const foldOf = foldsKeepingCopies(
    copySets(takeRows(problem.target.x, known.rows)),
    known.y,
    randomFor(options),
  );
  const ranks = new Float64Array(known.y.length);
  for (const fold of new Set(foldOf)) {
    const rest = indicesOf(foldOf, fold, false);
    const others = rest.length > 0 ? { rows: take(known.rows, rest), y: take(known.y, rest) } : null;
    const all = standardRanks(runRecipe(recipe, problem, { ...options, known: others }).scores);
    known.rows.forEach((row, i) => foldOf[i] === fold && (ranks[i] = all[row]!));
  }
  return { ranks, y: known.y };
}

/** Up to five source files, or the fifths of a single one, take turns as the target of the others. */
export function holdOutSources(
  recipe: Recipe,
  { train, target, others: unshared = [] }: Problem,
  options: RunOptions,
): HeldOut {
  const files = fileRows(train);
  const random = randomFor(options);
  const foldOf = files.length === 1 ? foldsKeepingCopies(copySets(train.x), train.y, random) : null;
  const groups = foldOf
    ? [...new Set(foldOf)].map((fold) => indicesOf(foldOf, fold))
    : Array.from(sampleIndices(files.length, FOLDS, random), (file) => files[file]!);
  const sizeColumn = target.metrics.findIndex((name) => name === target.sizeMetric);
  const parts = groups.flatMap((rows): HeldOut[] => {
    const x = takeRows(train.x, rows);
    const held = new Set(rows);
    const others = takeTraining(
      train,
      indicesWhere(train.y.length, (i) => !held.has(i)),
    );
    // Another release of the held-out file may be among the others.
    const overlaps = !foldOf && findOverlaps([others.x], x)[0];
    const rest = overlaps ? takeTraining(others, partByCopies(others.x, x).own) : others;
    if (sum(rest.y) === 0 || sum(rest.y) === rest.y.length) return [];
    const size = sizeColumn < 0 ? null : column(x, sizeColumn);
    const inner = {
      train: rest,
      target: hideLabels({ ...target, metrics: [...target.metrics, ...unshared], x, size }),
      notes: [],
      cache: new WeakMap(),
    };
    return [{ ranks: standardRanks(runRecipe(recipe, inner, options).scores), y: take(train.y, rows) }];
  });
  if (parts.length === 0) {
    throw new InputError("--confidence needs labelled rows to hold out. Give --known rows, or more sources.");
  }
  return {
    ranks: concat(new Float64Array(), ...parts.map(({ ranks }) => ranks)),
    y: concat(new Uint8Array(), ...parts.map(({ y }) => y)),
  };
}
