import { sum } from "../math/vector.js";
import { validateRecipe, type Recipe } from "../methods/recipe.js";
import { decayed, type Formulas } from "../mining/features.js";
import type { Edit } from "../mining/tracked.js";
import { YEAR } from "../repository/commit.js";

/**
 * Lewis et al., "Does Bug Prediction Support Human Developers?" (2013): each fix adds 1 / (1 + e^(12 − 12t)),
 * where t runs from 0 at the start of the history that was read to 1 at the revision.
 */
function bugspots(edits: readonly Edit[]): number {
  return sum(
    edits.filter(({ isFix }) => isFix).map(({ age }) => 1 / (1 + Math.exp((12 * age) / (2 * YEAR)))),
  );
}

/** What each simple order goes by. The judge reads ties in a random order, so `random` gets its expected result. */
export const BASELINE_METRICS: Formulas = {
  random: () => 0,
  size: ({ lines }) => lines,
  hotspot: ({ file }) => file.edits.length * file.complexity,
  bugspots: ({ file }) => bugspots(file.edits),
  "recent edits": ({ edits }) => decayed(edits),
  "edits per line": ({ edits, lines }) => decayed(edits) / (lines + 5),
};

export const BASELINES: readonly Recipe[] = Object.keys(BASELINE_METRICS).map((name) =>
  validateRecipe({
    name,
    steps: [],
    learner: { kind: "metric", name },
    order: { risk: "rank", openingLines: null },
  }),
);

/** How `--method` names a baseline. */
export const spellBaseline = (name: string): string => name.replaceAll(" ", "-");
