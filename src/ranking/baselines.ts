import { YEAR } from "../repository/commit.js";
import { sum } from "../math/vector.js";
import { decayed } from "../mining/features.js";
import type { Edit, TrackedFunction } from "../mining/tracked.js";

/**
 * Lewis et al., "Does Bug Prediction Support Human Developers?" (2013): each fix adds 1 / (1 + e^(12 − 12t)),
 * where t runs from 0 at the start of the history that was read to 1 at the revision.
 */
function bugspots(edits: readonly Edit[]): number {
  return sum(
    edits.filter(({ isFix }) => isFix).map(({ age }) => 1 / (1 + Math.exp((12 * age) / (2 * YEAR)))),
  );
}

/** The orders that need no model. A file's functions tie in the orders of files. */
export const BASELINES: Readonly<Record<string, (unit: TrackedFunction) => number>> = {
  random: () => 0,
  size: ({ lines }) => lines,
  hotspot: ({ file }) => file.edits.length * file.complexity,
  bugspots: ({ file }) => bugspots(file.edits),
  "recent edits": ({ edits }) => decayed(edits),
};
