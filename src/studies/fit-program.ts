import { takeRows } from "../math/matrix.js";
import { range } from "../math/vector.js";
import { decide, effortsAt, type Decisions } from "../methods/decide.js";
import { runProgram, type Program, type ProgramOutput } from "../methods/own/program.js";
import type { Recipe } from "../methods/recipe.js";
import { joinKnown, runOnRows, type Run } from "../methods/run-recipe.js";
import { TARGET_FILE } from "../parts/contracts/data.js";
import { learner } from "../parts/contracts/parts.js";
import { defineParts } from "../parts/registry.js";
import type { Fitting } from "./fittings.js";
import type { Conditions } from "./trial.js";

/** A recipe that hands back what a program printed, so that it is decided on and judged as any other. */
function recipeOf(name: string, { scores, flagged }: ProgramOutput): Recipe {
  const printed = learner({
    kind: "printed",
    summary: "What a program printed.",
    scale: scores.every((score) => score >= 0 && score <= 1) ? "unit" : "order",
    unsupervised: true,
    settings: {},
    fit: () => null,
    score: () => ({ scores, flagged: flagged ?? new Uint8Array(scores.length) }),
  });
  return { name, steps: [], learner: defineParts({ printed }).printed() };
}

/** Runs a program on one fit. Its target never holds a row that it trains on. */
export async function fitProgram(
  program: Program,
  { problem, known, test, fold, targetLabels }: Fitting,
  how: Conditions & { readonly repeat: number; readonly target: string; readonly signal?: AbortSignal },
): Promise<{ run: Run; decisions: Decisions; hasFlags: boolean }> {
  const { seed, repeat, decision, signal } = how;
  const { metrics, x, size } = problem.target;
  const isPart = targetLabels > 0;
  const shown = isPart ? test.rows : range(x.rows);
  const input = {
    metrics,
    train: joinKnown(problem, known),
    sourceOf: (file: number) => (file === TARGET_FILE ? how.target : problem.sources[file]!.name),
    target: takeRows(x, shown),
    seed: (seed + repeat) % 2 ** 32,
  };
  const on = isPart ? `fold ${fold + 1} of ${how.target}` : how.target;
  const output = await runProgram(program, input, { on, signal });
  const run = runOnRows(recipeOf(program.name, output), problem, shown, {});
  const rows = isPart ? range(shown.length) : test.rows;
  return {
    run,
    decisions: decide(run, { rows, heldOut: null, efforts: effortsAt(size, test.rows) }, decision),
    hasFlags: output.flagged !== null || (decision.costRatio ?? decision.budget) !== undefined,
  };
}
