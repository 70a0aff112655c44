// What every method must do, ours and the user's alike.
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../base/errors.js";
import { DEFAULT_SEED } from "../../math/random.js";
import { decideOnRows, runAndDecide } from "../decide.js";
import { serialiseModel, validateModel } from "../model-file.js";
import { trainModel, type Model } from "../model.js";
import { OwnCodeError } from "../own/failure.js";
import { rankProject } from "../predict.js";
import { poseProblem, type Problem } from "../problem.js";
import { hasOwnParts, traitsOf, type Recipe } from "../recipe.js";
import { runRecipe } from "../run-recipe.js";
import {
  AWKWARD,
  EXTREME,
  FLIPPED,
  KNOWN,
  REORDERED,
  SOURCES,
  TARGET,
  UNLABELLED,
  type Case,
} from "./cases.js";

/** It throws if the recipe fails it. */
type Check = (recipe: Recipe) => void;

function demand(holds: boolean, otherwise: string): void {
  if (!holds) throw new Error(otherwise);
}

const demandSame = (one: unknown, other: unknown, otherwise: string): void =>
  demand(isDeepStrictEqual(one, other), otherwise);

/** Each row's score and flag, in rank order. A faulty method may write to its tables, so it gets copies. */
function rank(method: Recipe | Model, change: Case = {}): unknown[] {
  const needsKnown = !("provenance" in method) && traitsOf(method).needsKnown;
  const tables = structuredClone({
    sources: SOURCES,
    target: TARGET,
    known: needsKnown ? KNOWN : null,
    ...change,
  });
  const { modules } = rankProject(method, { ...tables, notes: [] }, { seed: DEFAULT_SEED });
  const rows = new Set(modules.map(({ row }) => row));
  demand(
    rows.size === tables.target.x.rows && rows.size === modules.length,
    "It does not rank each row once.",
  );
  demand(
    modules.every(({ score }, i) => Number.isFinite(score) && score <= (modules[i - 1]?.score ?? Infinity)),
    "Its scores are not finite and in order.",
  );
  return modules.map(({ row, score, flagged }) => ({ row, score, flagged }));
}

const pose = (): Problem => poseProblem(structuredClone(SOURCES), structuredClone(TARGET));

function refuses(work: () => unknown): boolean {
  try {
    work();
    return false;
  } catch (error) {
    if (error instanceof InputError && !(error instanceof OwnCodeError)) return true;
    throw error;
  }
}

const savesAndLoads: Check = (recipe) => {
  const train = (): Model => trainModel(recipe, structuredClone(SOURCES), structuredClone(TARGET)).model;
  if (traitsOf(recipe).needsKnown)
    return demand(refuses(train), "It trains without the known rows that it needs.");
  const saved = JSON.parse(serialiseModel(train())) as Model;
  const opened =
    hasOwnParts(recipe) && !recipe.module ? { ...saved, recipe } : validateModel(saved, [recipe]);
  demandSame(rank(opened), rank(recipe), "A saved model scores otherwise than a fresh fit.");
};

const survivesWarmCache: Check = (recipe) => {
  const fifth = { rows: Int32Array.of(1, 5, 8, 13, 21), y: Uint8Array.of(1, 0, 0, 1, 0) };
  const runs = [{}, { repeat: 1 }, { known: fifth, fold: 2 }, { seed: 7 }, {}];
  const warm = pose();
  for (const options of traitsOf(recipe).needsKnown ? runs.map((run) => ({ ...run, known: fifth })) : runs) {
    const { scores } = runRecipe(recipe, warm, options);
    demandSame(
      { ...warm, cache: null },
      { ...pose(), cache: null },
      "It writes to the tables that it is given.",
    );
    demandSame(
      scores,
      runRecipe(recipe, pose(), options).scores,
      'A fit depends on the fits before it. A step that draws random numbers must say "random: true".',
    );
  }
};

const decidesOnFolds: Check = (recipe) => {
  const problem = pose();
  const fold = {
    rows: Int32Array.of(2, 3, 30, 41, 77),
    known: { rows: Int32Array.of(1, 5, 8), y: Uint8Array.of(1, 0, 0) },
  };
  for (const options of [fold, { ...fold, budget: 0.5 }]) {
    demandSame(
      decideOnRows(recipe, problem, options).decisions,
      runAndDecide(recipe, problem, options).decisions,
      'A row\'s score or flag depends on the other rows. Such a learner must say "relative: true".',
    );
  }
};

const READS_LABELS = "Its scores change with the target's labels.";

export const CHECKS: Readonly<Record<string, Check>> = {
  "gives the same scores for the same seed": (recipe) =>
    demandSame(rank(recipe), rank(recipe), "Two runs differ. Draw random numbers from context.random()."),
  "never reads the target's labels"(recipe) {
    const expected = rank(recipe);
    for (const change of [FLIPPED, UNLABELLED]) demandSame(rank(recipe, change), expected, READS_LABELS);
  },
  "takes known rows, and still reads no other label": (recipe) =>
    demandSame(rank(recipe, { ...FLIPPED, known: KNOWN }), rank(recipe, { known: KNOWN }), READS_LABELS),
  "does not depend on the order of columns": (recipe) =>
    demandSame(
      rank(recipe, REORDERED),
      rank(recipe),
      "Its scores change with the order of a file's columns.",
    ),
  "gives the same scores from a saved model": savesAndLoads,
  "gives the same scores after other fits, and leaves its tables unchanged": survivesWarmCache,
  "decides on a fold's rows as it does among all rows": decidesOnFolds,
  ...Object.fromEntries(
    Object.entries(AWKWARD).map(([name, change]) => [
      `scores every row with ${name}`,
      (recipe: Recipe) => void rank(recipe, change),
    ]),
  ),
  "gives finite scores or a clear error for huge and tiny values"(recipe) {
    for (const change of EXTREME) refuses(() => rank(recipe, change));
  },
};
