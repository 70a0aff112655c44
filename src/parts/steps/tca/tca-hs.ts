import { featureStep, type Context } from "../../contracts/parts.js";
import { integer } from "../../contracts/settings.js";
import { takeTraining, type FitData, type Training } from "../../contracts/data.js";
import { columnRanges, countInside, rescale } from "../../../math/columns.js";
import { harmonySearch, type Harmony } from "../../../math/harmony-search.js";
import { fitLogistic, linearScores } from "../../../math/logistic.js";
import { sliceRows, stackRows, type Matrix } from "../../../math/matrix.js";
import { multiplyTransposed } from "../../../math/multiply.js";
import { sampleIndices } from "../../../math/random.js";
import { rbfTimes } from "../../../math/rbf.js";
import { splitBySimilarity } from "../../../math/validation-split.js";
import { take } from "../../../math/vector.js";
import { auc } from "../../../measures/order.js";
import { transferComponents } from "./components.js";
import { drawLandmarks } from "./landmarks.js";
import {
  kernelSpaceOf,
  landmarkSettings,
  panProducts,
  projectOnto,
  projectionStep,
  spanKernel,
} from "./projection.js";

export type Choice = { readonly k: number; readonly mu: number; readonly gamma: number };

/** The source rows that a trial learns from, and those on which it is judged. */
export type Trial = { readonly kept: Training; readonly held: Training };

/** A harmony is k / 5, log₁₀ μ and log₂ (γ · metrics). */
const RANGES = [
  { low: 1, high: 6 },
  { low: -2, high: 2 },
  { low: -2, high: 2 },
];
/** The paper's sweep of k. Ties go to the earliest, which is the paper's own choice. */
const FIRST_MEMORY = [2, 1, 3, 4, 5, 6].map((fifth) => [fifth, 0, 0]);

const SEARCH_CAP = 150;
/** Enough for 30 components of so few landmarks. */
const SEARCH_PRODUCTS = 80;
/** A fifth of these is held out. */
const SEARCH_ROWS = 5000;

function splitSources({ train, target }: FitData, cap: number, random: Context["random"]): Trial {
  const sample = takeTraining(train, sampleIndices(train.y.length, SEARCH_ROWS, random("sample")));
  const { kept, held } = splitBySimilarity(
    countInside(sample.x, columnRanges(target.x)),
    random("validation"),
  );
  return {
    kept: takeTraining(sample, take(kept, sampleIndices(kept.length, cap, random("kept")))),
    held: takeTraining(sample, held),
  };
}

/**
 * Gives the held rows' AUC for a choice. To be quick, a trial has few landmarks and a logistic learner.
 * K L K grows with the number of landmarks, so μ is scaled from the `finalLandmarks` to those of the trial.
 */
export function trialFitness(
  { kept, held }: Trial,
  target: Matrix,
  finalLandmarks: number,
  { random, once }: Pick<Context, "random" | "once">,
): (choice: Choice) => number {
  const landmarks = drawLandmarks(kept.x, target, SEARCH_CAP, (side) => random(`search ${side}`));
  const rows = rescale(landmarks.scalings, stackRows([kept.x, held.x]));
  const size = landmarks.x.rows;
  return ({ k, mu, gamma }) => {
    const { contrast, basis, spanned, images } = once(landmarks, `${gamma}`, () => {
      const space = spanKernel(landmarks, gamma, SEARCH_PRODUCTS);
      const vectors = sliceRows(space.basis.vectors, 0, space.basis.images.rows);
      return { ...space, spanned: vectors, images: rbfTimes(rows, landmarks.x, gamma, vectors) };
    });
    const leading = once(basis, `${mu}`, () =>
      transferComponents(basis, [contrast], "pan", (mu * size) / finalLandmarks),
    );
    const z = multiplyTransposed(images, multiplyTransposed(leading(k).vectors, spanned));
    // A component's variance is 1 / landmarks, so this is scikit-learn's C = 1 on standardised components.
    const model = fitLogistic({ ...kept, x: sliceRows(z, 0, kept.y.length), penalty: 0.5 / size });
    return auc(held.y, linearScores(model, sliceRows(z, kept.y.length, z.rows)))!;
  };
}

/**
 * Joins the two papers: Ryu and Baik's search, on their split of the source, picks TCA's settings. It uses
 * Pan's form, since in the TCA paper's form μ all but leaves the components as they are.
 */
export const tcaHs = featureStep({
  ...projectionStep,
  kind: "tca-hs",
  summary: "TCA, with the k, μ and γ that score the best AUC on source rows like the target.",
  settings: {
    ...landmarkSettings,
    improvisations: integer(10, [0, 10_000], "how many new harmonies are tried"),
  },
  fit(data, settings, context) {
    const { train, target } = data;
    const { random, note, remark, record } = context;
    const choiceOf = ([fifth, mu, gamma]: Harmony): Choice => ({
      k: 5 * fifth!,
      mu: Number(`1e${mu}`),
      gamma: 2 ** gamma! / train.x.columns,
    });
    const trial = splitSources(data, settings.cap, random);
    let choice = choiceOf(FIRST_MEMORY[0]!);
    if ([trial.kept, trial.held].every(({ y }) => y.includes(0) && y.includes(1))) {
      const landmarks = Math.min(train.x.rows, settings.cap) + Math.min(target.x.rows, settings.cap);
      const aucOf = trialFitness(trial, target.x, landmarks, context);
      const { best, fitness, trace } = harmonySearch(
        {
          ranges: RANGES,
          fitness: (harmony) => aucOf(choiceOf(harmony)),
          memory: FIRST_MEMORY,
          improvisations: settings.improvisations,
          recallRate: 0.8,
          adjustRate: 0.4,
          fretWidth: 0.1,
        },
        random("search"),
      );
      choice = choiceOf(best);
      record(
        "search",
        trace.map((step) => ({ ...choiceOf(step.harmony), fitness: step.fitness, best: step.best })),
      );
      remark(
        `Harmony Search chose k = ${choice.k}, mu = ${choice.mu} and gamma = ${choice.gamma.toPrecision(3)} ` +
          `(AUC ${fitness.toFixed(3)} on held-out source rows).`,
      );
    } else note("The source has too few rows of a class to hold some out, so k, mu and gamma are not tuned.");
    record("parameters", choice);

    const chosen = { ...settings, ...choice };
    const space = kernelSpaceOf(data, chosen, panProducts(choice.k), context);
    const { vectors } = transferComponents(space.basis, [space.contrast], "pan", choice.mu)(choice.k);
    return projectOnto(vectors, space, train, chosen, context);
  },
});
