// Turns a design into fits: what each one learns from, and which rows it is scored on.
import { InputError } from "../base/errors.js";
import { asLasting } from "../base/reuse.js";
import { count } from "../base/text.js";
import { copySets, FOLDS } from "../math/folds.js";
import { stackRows, takeRows } from "../math/matrix.js";
import { indicesWhere, sum, take } from "../math/vector.js";
import { poseAcross, posingOf, readsSources, type Posed, type Posing } from "../methods/pose-for.js";
import { labelledRows, labelledOnce, poseProblem } from "../methods/problem.js";
import { takeTraining, type Known } from "../parts/contracts/data.js";
import type { Project } from "../tables/project.js";
import { bootstrapOf, foldsOf, type Fold } from "./folds.js";
import { periodsOf, tablesOf } from "./periods.js";
import { isRecipe, type Arm } from "./trial.js";

/** One fit, and the rows on which it is scored. Only the study and the measures see the labels of those. */
export type Fitting = {
  readonly fold: number;
  readonly problem: Posed;
  readonly withSources?: () => Posed;
  readonly known: Known | null;
  /** How many of the target's labels it is given, as known rows or as its source. */
  readonly targetLabels: number;
  readonly test: Known;
  /** Where the rows of the problem's target lie in the file, if they are only some of it. */
  readonly fileRows?: Int32Array;
  /** Scores each of these parts of the test rows apart. */
  readonly parts?: readonly Fold[];
};

const hasBothClasses = (y: Uint8Array): boolean => sum(y) > 0 && sum(y) < y.length;

function asSource(target: Project, { rows, y }: Known): Project {
  const weights = target.weights && take(target.weights, rows);
  const labels = Array.from(y, Boolean);
  return {
    ...target,
    x: asLasting(takeRows(target.x, rows)),
    labels,
    size: null,
    weights,
    missing: undefined,
  };
}

function ownRowsFittings(target: Project, folds: readonly Fold[]): Fitting[] {
  const fittings = folds.flatMap(({ rest, test }, fold) => {
    if (!hasBothClasses(rest.y) || test.y.length === 0) return [];
    const sources = [asSource(target, rest)];
    const problem = { ...poseProblem(sources, target), sources };
    return { fold, problem, known: null, targetLabels: new Set(rest.rows).size, test };
  });
  if (fittings.length > 0) return fittings;
  throw new InputError(`The training rows of ${target.name} do not hold both defective and clean rows.`);
}

/** Leaves out of training the rows that the target repeats, such as modules that did not change. */
function withoutCopies(problem: Posed, oddColumns: 0 | 1): Posed {
  const { train, target } = problem;
  const places = copySets(stackRows([train.x, target.x]), oddColumns)?.places;
  const tested = new Set(places?.subarray(train.x.rows));
  const own = indicesWhere(train.x.rows, (i) => !places || !tested.has(places[i]!));
  return own.length === train.x.rows ? problem : { ...problem, train: takeTraining(train, own) };
}

function poseLater(sources: readonly Project[], target: Project): Posed {
  // A module that changed in one metric is the next release's own, and its past is fair to learn from.
  const problem = withoutCopies({ ...poseProblem(sources, target), sources }, 0);
  const [before, left] = [sum(sources.map((source) => labelledRows(source, []).y.length)), problem.train.y];
  const repeats = `${target.name} repeats ${before - left.length} of the ${count(before, "row")} of ${sources[0]!.name}`;
  if (!hasBothClasses(left))
    throw new InputError(`${repeats}, and without them too little is left to learn from.`);
  return before === left.length
    ? problem
    : { ...problem, notes: [...problem.notes, `${repeats}, which are left out of training.`] };
}

function forwardFittings(target: Project, { folds = FOLDS, gap = 0 }: Arm): Fitting[] {
  const fittings = periodsOf(target.dates!.values, folds, gap).flatMap((period, fold) => {
    const { past, present } = tablesOf(target, period);
    const [learnt, test] = [labelledRows(past, []), labelledRows(present, [])];
    if (!hasBothClasses(learnt.y) || test.y.length === 0) return [];
    const sources = [asSource(past, learnt)];
    const problem = withoutCopies({ ...poseProblem(sources, present), sources }, 1);
    const { y } = problem.train;
    if (!hasBothClasses(y)) return [];
    return { fold, problem, known: null, targetLabels: y.length, test, fileRows: period.present };
  });
  const [first, ...later] = fittings;
  if (!first) {
    throw new InputError(
      `No period of ${target.name} has both defective and clean rows before it${gap > 0 ? ". Try a shorter --gap" : ""}.`,
    );
  }
  if (fittings.length === folds) return fittings;
  const note = `${target.name} is scored on ${fittings.length} of ${count(folds, "period")}: it has too few dates, or too little to learn from before the others.`;
  return [{ ...first, problem: { ...first.problem, notes: [...first.problem.notes, note] } }, ...later];
}

/** Gives a function that plans the fits of a trial on one split. Trials share one problem, and each repeat's folds. */
export function fittingPlanner(
  sources: readonly Project[],
  target: Project,
  seed: number,
): (arm: Arm, repeat: number) => Fitting[] {
  const labelled = labelledOnce(target);
  const problems = new Map<Posing, Posed>();
  const posedBy = (pose: Posing): Posed =>
    problems.get(pose) ?? problems.set(pose, pose(sources, target)).get(pose)!;

  function plan(arm: Arm, repeat: number, pose: Posing): Fitting[] {
    const { design, partsCopies } = arm;
    const folds = (): Fold[] =>
      foldsOf(labelled, { seed, repeat }, partsCopies ? undefined : target.x, arm.folds);
    if (design === "forward") return forwardFittings(target, arm);
    if (design === "within") return ownRowsFittings(target, folds());
    if (design === "bootstrap")
      return ownRowsFittings(target, [bootstrapOf(labelled, { seed, repeat }, target.x)]);
    const across = design === "later" ? poseLater : poseAcross;
    const learns = !isRecipe(arm.recipe) || readsSources(arm.recipe);
    const posed = {
      problem: posedBy(learns && design === "later" ? poseLater : pose),
      withSources: learns ? undefined : () => posedBy(across),
    };
    if (design === "pooled")
      return folds().map(({ rest, test }, fold) => ({
        ...posed,
        fold,
        known: rest,
        targetLabels: rest.y.length,
        test,
      }));
    const parts = design === "fifths" ? folds() : undefined;
    return [{ ...posed, fold: 0, known: null, targetLabels: 0, test: labelled, parts }];
  }

  let current = { repeat: -1, plans: {} as Record<string, Fitting[]> };
  return (arm, repeat) => {
    if (current.repeat !== repeat) current = { repeat, plans: {} };
    const pose = isRecipe(arm.recipe) ? posingOf(arm.recipe) : poseAcross;
    const key = [arm.design, arm.folds, arm.gap, arm.partsCopies, pose.name].join();
    return (current.plans[key] ??= plan(arm, repeat, pose));
  };
}
