import { groupBy } from "../base/group.js";
import { sum } from "../math/vector.js";
import { FOLDS } from "../math/folds.js";
import { learnerOf, stepOf, isFeatureStep } from "../methods/recipe.js";
import { size } from "../parts/learners/size.js";
import { runsOf, type Split } from "./protocols.js";
import { isRecipe, type Arm, type Conditions } from "./trial.js";

/** The trials of one repeat on one split. They share the most work. */
type Round<T> = readonly T[];

/** These bound what a kill can lose, and what a problem's cache grows to. */
const MOST_ROUNDS = 32;
const MOST_COST = 150_000;
const MOST_BUNDLED = 256;

/** Roughly, the rows that a trial works through. Folds share most of their work on the sources. */
export function costOf({ sources, target }: Split, arm: Arm): number {
  const sourceRows = sum(sources.map(({ rows }) => rows));
  return runsOf(arm) === 1 || arm.design === "fifths"
    ? sourceRows + target.rows
    : sourceRows / FOLDS + runsOf(arm) * target.rows;
}

/**
 * Cuts each split's rounds into tasks, the costliest splits first. A task is as long as it can be, so that one
 * problem serves many trials, yet no longer than its share of what remains, so that the lanes end together.
 * Only a round that is itself too long is parted.
 */
export function shapeTasks<T>(
  splits: readonly (readonly Round<T>[])[],
  costOfTrial: (trial: T) => number,
  lanes: number,
): T[][] {
  const total = (trials: readonly T[]): number => sum(trials.map(costOfTrial));
  const costed = splits.map((rounds) => ({ rounds, cost: total(rounds.flat()) }));
  let remaining = sum(costed.map(({ cost }) => cost));
  const tasks: T[][] = [];
  for (const { rounds } of costed.sort((a, b) => b.cost - a.cost)) {
    let [room, parts] = [0, 0];
    for (const part of rounds.flatMap((round) =>
      total(round) > MOST_COST ? round.map((trial) => [trial]) : [round],
    )) {
      const cost = total(part);
      if (cost > room || parts === MOST_ROUNDS) {
        tasks.push([]);
        [room, parts] = [Math.min(MOST_COST, lanes > 1 ? remaining / (2 * lanes) : Infinity), 0];
      }
      tasks.at(-1)!.push(...part);
      [room, remaining, parts] = [room - cost, remaining - cost, parts + 1];
    }
  }
  return tasks;
}

/** Whether all targets with the same sources can share one fit, which leaves a trial little else to do. */
export function sharesFit(
  { recipe, design, importance }: Arm,
  { confidence }: Conditions["decision"],
): boolean {
  if (!isRecipe(recipe) || design !== "whole" || importance || confidence !== undefined) return false;
  if (recipe.learner.kind === size.kind) return true;
  const byFile = recipe.steps.map(stepOf).every((step) => isFeatureStep(step) && step.relative);
  return byFile && learnerOf(recipe.learner).ignoresTarget === true;
}

/** Joins the trials of splits that have the same sources, so that one thread makes their fit, and makes it once. */
export function bundleBySources<T>(splits: readonly (readonly T[])[], splitOf: (trial: T) => Split): T[][] {
  const sourcesOf = ([first]: readonly T[]): string =>
    splitOf(first!)
      .sources.map(({ name }) => name)
      .join("\0");
  return groupBy(splits, sourcesOf).flatMap((group) => {
    const trials = group.flat();
    return Array.from({ length: Math.ceil(trials.length / MOST_BUNDLED) }, (_, i) =>
      trials.slice(i * MOST_BUNDLED, (i + 1) * MOST_BUNDLED),
    );
  });
}

/** Roughly, the microseconds to fit on one value, to hold a source against a target, and to score and judge a row. */
const MICROSECONDS = { value: 0.008, source: 70, row: 1 };
/** Each thread would rank and search all files again, and compile the same code. That pays from about this much work. */
const QUICK_MICROSECONDS = 2e6;

/** Whether the calling thread alone is the first to finish these bundles. */
export function areQuick<T>(bundles: readonly (readonly T[])[], splitOf: (trial: T) => Split): boolean {
  const times = bundles.map((trials) => {
    const splits = trials.map(splitOf);
    const { sources } = splits[0]!;
    return (
      MICROSECONDS.value * sum(sources.map(({ data }) => data.x.data.length)) +
      MICROSECONDS.source * sources.length * new Set(splits).size +
      MICROSECONDS.row * sum(splits.map(({ target }) => target.rows))
    );
  });
  return sum(times) < QUICK_MICROSECONDS;
}
