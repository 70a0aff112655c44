import { createHash } from "node:crypto";
import { learner } from "../contracts/parts.js";
import { real } from "../contracts/settings.js";
import { TARGET_FILE, filesOf, takeTraining, type Features, type Training } from "../contracts/data.js";
import { fitLogistic, type Linear } from "../../math/logistic.js";
import { indicesWhere } from "../../math/vector.js";
import { logistic } from "./logistic.js";

/** The evidence at which a file is trusted by half: about five defective rows among many clean ones. */
const HALF_TRUST = 5;
/** The target differs from every source, however many there are, so together they count as ten at most. */
const MOST_FILES = 10;

type Balanced = {
  /** Within each file, each class's weights add up to half of what `weigh` gave the file. */
  readonly weights: Float64Array;
  /** The target's and then each file's d · c / (d + c), for d defective and c clean rows: what it can tell about a slope. */
  readonly evidence: readonly number[];
};

const trust = (evidence: number): number => evidence / (evidence + HALF_TRUST);

/** Where a row's file and class stand among all of them. The target's own rows come first. */
const cellOf = (file: number, label: number): number => 2 * (file - TARGET_FILE) + label;

function classWeights({ y, weights, files }: Training): Float64Array {
  let last = TARGET_FILE;
  for (let i = 0; i < files.length; i++) if (files[i]! > last) last = files[i]!;
  const totals = new Float64Array(cellOf(last + 1, 0));
  for (let i = 0; i < y.length; i++) totals[cellOf(files[i]!, y[i]!)]! += weights[i]!;
  return totals;
}

function scaledByClass({ y, weights, files }: Training, factors: Float64Array): Float64Array {
  const scaled = new Float64Array(y.length);
  for (let i = 0; i < y.length; i++) scaled[i] = weights[i]! * factors[cellOf(files[i]!, y[i]!)]!;
  return scaled;
}

function balanceFiles(train: Training, weigh: (evidence: number) => number): Balanced {
  const totals = classWeights(train);
  const evidence = Array.from(
    { length: totals.length / 2 },
    (_, k) => 1 / (1 / totals[2 * k]! + 1 / totals[2 * k + 1]!),
  );
  const factors = totals.map((total, cell) => (total > 0 ? weigh(evidence[cell >> 1]!) / 2 / total : 0));
  return { weights: scaledByClass(train, factors), evidence };
}

/** What is believed before any label: more of anything is riskier, and of lines above all. It sums to 1. */
function anchorOf({ metrics, sizeMetric }: Features, sizeShare: number): Linear {
  const share = metrics.includes(sizeMetric!) ? sizeShare : 0;
  const coefficients = metrics.map(
    (name) => (1 - share) / metrics.length + (name === sizeMetric ? share : 0),
  );
  return { coefficients, intercept: 0 };
}

/** Each source file is one witness, whatever its length. Null if none holds both classes. */
function fitSources(sources: Training, anchor: Linear, penalty: number): Linear | null {
  const { weights, evidence } = balanceFiles(sources, trust);
  const files = evidence.reduce((total, own) => total + trust(own), 0);
  if (files === 0) return null;
  const prior = anchor.coefficients;
  return fitLogistic({
    x: filesOf(sources) ?? sources.x,
    y: sources.y,
    weights,
    prior,
    penalty: penalty * Math.max(1, files / MOST_FILES),
  });
}

/** The target's own rows count one by one: with equal classes, 4 · evidence is their number. */
function fitKnown(known: Training, sourceModel: Linear, penalty: number): Linear | null {
  const { weights, evidence } = balanceFiles(known, (own) => 4 * own);
  if (!evidence[0]) return null;
  const own = fitLogistic({ ...known, weights, prior: sourceModel.coefficients, penalty });
  // The fit leaves the intercept free, and one or two defective rows would place it anywhere.
  const share = trust(evidence[0]);
  return { ...own, intercept: share * own.intercept + (1 - share) * sourceModel.intercept };
}

function hashOf({ x, y, weights, files }: Training): string {
  return createHash("sha256").update(x.data).update(y).update(weights).update(files).digest("hex");
}

/**
 * Logistic regression in two stages, each pulled towards the one before by penalty · metrics · ‖β − before‖²:
 * the sources towards the anchor, then the known rows towards the sources' model. The penalty grows with the
 * number of metrics, so that the score as a whole may stray equally far in a narrow table and in a wide one.
 * It expects columns of mean 0 and variance near 1, such as ranks. docs/accuracy.md says how it was chosen.
 */
export const anchored = learner({
  kind: "anchored",
  summary: "Logistic regression that starts from size, and leaves it as far as the labels warrant.",
  scale: "unit",
  startsAlone: true,
  ignoresTarget: true,
  settings: {
    "size-share": real(0.6, [0, 1], "size's share of the starting model; all metrics share the rest"),
    penalty: real(0.01, [1e-9, 1e6], "for each metric, the pull of the starting model on the sources'"),
    "known-penalty": real(
      0.5,
      [1e-9, 1e6],
      "for each metric, the pull of the sources' model on the known rows'",
    ),
  },
  fit({ train, target }, settings, { note, once }): Linear {
    const [rows, { columns }] = [train.y.length, target.x];
    const side = (known: boolean): Training => {
      const picked = indicesWhere(rows, (i) => (train.files[i] === TARGET_FILE) === known);
      return picked.length === rows ? train : takeTraining(train, picked);
    };
    const anchor = anchorOf(target, settings["size-share"]);
    const [sources, known] = train.files.includes(TARGET_FILE) ? [side(false), side(true)] : [train, null];
    const learn = (): Linear | null => fitSources(sources, anchor, settings.penalty * columns);
    // Folds and calibration fit the same sources beside other known rows, and a hash costs far less than a fit.
    const learnt = known ? once(target, JSON.stringify([settings, hashOf(sources)]), learn) : learn();
    if (!learnt && sources.y.length > 0)
      note("No source file holds both defective and clean rows, so the sources taught nothing.");
    const refined = known && fitKnown(known, learnt ?? anchor, settings["known-penalty"] * columns);
    if (known && !refined) note("The known rows are all of one class, so they leave the order as it is.");
    return refined ?? learnt ?? anchor;
  },
  score: (fitted, target) => logistic.score(fitted, target),
  coefficients: ({ coefficients }) => coefficients,
});
