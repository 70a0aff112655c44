import { InputError } from "../base/errors.js";
import { seededRandom } from "../math/random.js";
import { mean, take } from "../math/vector.js";
import { confusionMeasures } from "../measures/confusion.js";
import { judgeRun, takeDecided } from "../measures/judge.js";
import { decideOnRows } from "../methods/decide.js";
import { importanceLimit, importanceOf, type Importance } from "../methods/importance.js";
import { OwnCodeError } from "../methods/own/failure.js";
import type { Program } from "../methods/own/program.js";
import { hasOwnParts, learnerOf, traitsOf } from "../methods/recipe.js";
import type { FittedRecipe } from "../methods/run-recipe.js";
import type { Project } from "../tables/project.js";
import { fitProgram } from "./fit-program.js";
import { fittingPlanner, type Fitting } from "./fittings.js";
import { meanImportance } from "./summarise-importance.js";
import {
  curveOf,
  isRecipe,
  meanCurve,
  type Arm,
  type Conditions,
  type FoldScores,
  type Trial,
} from "./trial.js";

/** What runs the trials on this thread. */
export type Means = { readonly programs?: readonly Program[]; readonly signal?: AbortSignal };

type Setting = Conditions &
  Means & { readonly repeat: number; readonly target: string; readonly bugs: Project["bugs"] };

/** The measures that need flags, all null. */
export const WITHOUT_FLAGS = confusionMeasures({ tp: 0, fn: 0, fp: 0, tn: 0 });

function fit({ recipe }: Arm, fitting: Fitting, setting: Setting): ReturnType<typeof fitProgram> {
  const { seed, decision, repeat, programs } = setting;
  if (!isRecipe(recipe)) {
    const program = programs!.find(({ sha256 }) => sha256 === recipe.sha256)!;
    return fitProgram({ ...program, name: recipe.name }, fitting, setting);
  }
  const { problem, withSources, known, test, fold } = fitting;
  const options = { ...decision, withSources, known, rows: test.rows, seed, repeat, fold };
  return Promise.resolve({ ...decideOnRows(recipe, problem, options), hasFlags: true });
}

function importanceIn(
  { recipe }: Arm,
  model: FittedRecipe,
  { problem, test, fold }: Fitting,
  { seed, repeat }: Setting,
  notes: Set<string>,
): Importance[] {
  const obstacle = isRecipe(recipe)
    ? importanceLimit(model)
    : `${recipe.name} is a program, which leaves no model to measure importance on.`;
  if (obstacle === null)
    return importanceOf(model, problem.target, test, seededRandom(seed, repeat, fold, "importance")) ?? [];
  notes.add(obstacle);
  return [];
}

async function runFittings(arm: Arm, fittings: readonly Fitting[], setting: Setting): Promise<Trial> {
  const { decision, repeat, scored } = setting;
  const notes = new Set<string>();
  const judged: ReturnType<typeof judgeRun>[] = [];
  const scores: FoldScores[] = [];
  const importance: Importance[][] = [];
  let details: Trial["details"];
  for (const fitting of fittings) {
    const { problem, test, parts, fold, fileRows } = fitting;
    const inFile = (rows: Int32Array): Int32Array => (fileRows ? take(fileRows, rows) : rows);
    const { run, decisions, hasFlags } = await fit(arm, fitting, setting);
    for (const note of [...problem.notes, ...run.notes]) notes.add(note);
    if (arm.detailed && repeat === 0) details ??= run.model.details;
    const graded = decisions.calibrated || learnerOf(run.model.recipe.learner).scale !== "order";
    for (const part of parts ?? [null]) {
      const decided = part ? takeDecided(decisions, part.places) : decisions;
      const { rows, y } = part?.test ?? test;
      const bugs = setting.bugs && take(setting.bugs, inFile(rows));
      const { measures, effortCurve } = judgeRun(y, decided, { ...decision, graded, bugs });
      judged.push({ measures: hasFlags ? measures : { ...measures, ...WITHOUT_FLAGS }, effortCurve });
    }
    if (arm.importance) importance.push(importanceIn(arm, run.model, fitting, setting, notes));
    if (!scored) continue;
    const rows = Array.from(inFile(test.rows));
    const flagged = hasFlags ? Array.from(decisions.flagged) : null;
    scores.push({ fold, rows, scores: Array.from(decisions.scores), flagged });
  }
  // A method that learns nothing still reads labels to set its thresholds and verdicts.
  const readsLabels =
    !isRecipe(arm.recipe) ||
    traitsOf(arm.recipe).supervised ||
    (decision.costRatio ?? decision.confidence) !== undefined;
  return {
    runs: judged.map(({ measures }) => measures),
    targetLabels: readsLabels ? mean(fittings.map(({ targetLabels }) => targetLabels)) : 0,
    curve: meanCurve(judged.map(({ effortCurve }) => curveOf(effortCurve))),
    notes: [...notes],
    ...(details && { details }),
    ...(arm.importance && { importance: meanImportance(importance.flat()) }),
    ...(scored && { scores }),
  };
}

/** Gives a function that runs trials on one split. */
export function trialRunner(
  sources: readonly Project[],
  target: Project,
  conditions: Conditions,
  means: Means = {},
): (arm: Arm, repeat: number) => Promise<Trial> {
  const { seed, decision, scored } = conditions;
  const shared = fittingPlanner(sources, target, seed);
  return async (arm, repeat) => {
    // The user's parts get a copy: they may write to their tables, or give two parts one kind, by which work is shared.
    const isOwn = isRecipe(arm.recipe) && hasOwnParts(arm.recipe);
    const plan = isOwn ? fittingPlanner(structuredClone(sources), structuredClone(target), seed) : shared;
    try {
      return await runFittings(arm, plan(arm, repeat), {
        seed,
        decision,
        scored,
        repeat,
        target: target.name,
        bugs: target.bugs,
        ...means,
      });
    } catch (error) {
      if (!(error instanceof InputError) || error instanceof OwnCodeError) throw error;
      return { runs: [], targetLabels: 0, curve: null, notes: [], refusal: error.message };
    }
  };
}
