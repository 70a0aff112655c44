import { InputError } from "../base/errors.js";
import type { Known } from "../parts/contracts/data.js";
import type { Project } from "../tables/project.js";
import { takeRows } from "../math/matrix.js";
import { mean, sum, take } from "../math/vector.js";
import { decideOnRows } from "../methods/decide.js";
import { judgeRun, takeDecided } from "../measures/judge.js";
import { poseAcross, poseAlone, readsSources } from "../methods/pose-for.js";
import { labelledRows, poseProblem, type Problem } from "../methods/problem.js";
import { learnerOf, traitsOf } from "../methods/recipe.js";
import { fifthsOf, type Fold } from "./folds.js";
import { curveOf, meanCurve, type Arm, type Conditions, type Trial } from "./trial.js";

/** One fit, and the rows on which it is scored. Only this file and the measures see the labels of those. */
type Fitting = {
  readonly problem: Problem;
  readonly withSources?: () => Problem;
  readonly known: Known | null;
  /** How many of the target's labels it is given, as known rows or as its source. */
  readonly targetLabels: number;
  readonly test: Known;
  /** Scores each of these parts of the test rows apart. */
  readonly parts?: readonly Fold[];
};

function asSource(target: Project, { rows, y }: Known): Project {
  const weights = target.weights && take(target.weights, rows);
  return { ...target, x: takeRows(target.x, rows), labels: Array.from(y, Boolean), size: null, weights };
}

function withinFittings(target: Project, folds: readonly Fold[]): Fitting[] {
  const usable = folds.filter(({ rest: { y } }) => sum(y) > 0 && sum(y) < y.length);
  if (usable.length === 0) {
    throw new InputError(`No four fifths of ${target.name} hold both defective and clean rows.`);
  }
  return usable.map(({ rest, test }) => {
    const problem = poseProblem([asSource(target, rest)], target);
    return { problem, known: null, targetLabels: rest.y.length, test };
  });
}

function runFittings(
  { recipe, detailed }: Arm,
  fittings: readonly Fitting[],
  { seed, decision, repeat }: Conditions & { readonly repeat: number },
): Trial {
  const notes = new Set<string>();
  let details: Trial["details"];
  const judged = fittings.flatMap(({ problem, withSources, known, test: { rows, y }, parts }, fold) => {
    const { run, decisions } = decideOnRows(recipe, problem, {
      ...decision,
      withSources,
      known,
      rows,
      seed,
      repeat,
      fold,
    });
    for (const note of [...problem.notes, ...run.notes]) notes.add(note);
    if (detailed && repeat === 0) details ??= run.model.details;
    const how = { ...decision, graded: decisions.calibrated || learnerOf(recipe.learner).scale !== "order" };
    if (!parts) return judgeRun(y, decisions, how);
    return parts.map(({ places, test }) => judgeRun(test.y, takeDecided(decisions, places), how));
  });
  // A method that learns nothing still reads labels to set its thresholds and verdicts.
  const readsLabels =
    traitsOf(recipe).supervised || (decision.costRatio ?? decision.confidence) !== undefined;
  return {
    runs: judged.map(({ measures }) => measures),
    targetLabels: readsLabels ? mean(fittings.map(({ targetLabels }) => targetLabels)) : 0,
    curve: meanCurve(judged.map(({ effortCurve }) => curveOf(effortCurve))),
    notes: [...notes],
    ...(details && { details }),
  };
}

/** Gives a function that runs trials on one split. They share one problem, and each repeat's folds. */
export function trialRunner(
  sources: readonly Project[],
  target: Project,
  { seed, decision }: Conditions,
): (arm: Arm, repeat: number) => Trial {
  const labelled = labelledRows(target, []);
  let across: Problem | undefined;
  let alone: Problem | undefined;
  const withSources = (): Problem => (across ??= poseAcross(sources, target));

  function planFittings({ design, recipe, partsCopies }: Arm, repeat: number): Fitting[] {
    const folds =
      design === "whole" ? undefined : fifthsOf(labelled, seed, repeat, partsCopies ? undefined : target.x);
    if (design === "within") return withinFittings(target, folds!);
    const posed = {
      problem: readsSources(recipe) ? withSources() : (alone ??= poseAlone(target)),
      withSources,
    };
    if (design !== "pooled")
      return [{ ...posed, known: null, targetLabels: 0, test: labelled, parts: folds }];
    return folds!.map(({ rest, test }) => ({ ...posed, known: rest, targetLabels: rest.y.length, test }));
  }

  let current = { repeat: -1, plans: {} as Record<string, Fitting[]> };
  return (arm, repeat) => {
    if (current.repeat !== repeat) current = { repeat, plans: {} };
    try {
      const plan = [arm.design, arm.partsCopies, readsSources(arm.recipe)].join();
      const fittings = (current.plans[plan] ??= planFittings(arm, repeat));
      return runFittings(arm, fittings, { seed, decision, repeat });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { runs: [], targetLabels: 0, curve: null, notes: [], refusal: error.message };
    }
  };
}
