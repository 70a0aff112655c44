import { count } from "../../../base/text.js";
import type { Context } from "../../contracts/parts.js";
import { choice, integer, orAuto, real, type ValuesOf } from "../../contracts/settings.js";
import { takeTraining, type FitData, type Training } from "../../contracts/data.js";
import { rescale, type Scaling } from "../../../math/columns.js";
import type { KrylovBasis } from "../../../math/lanczos.js";
import { fromRows, toRows, type Matrix } from "../../../math/matrix.js";
import { rbfTimes, writeRbfKernel } from "../../../math/rbf.js";
import { componentBasis, domainContrast } from "./components.js";
import { drawLandmarks, type Landmarks } from "./landmarks.js";

export type Projection = {
  readonly scalings: readonly Scaling[];
  readonly landmarks: readonly (readonly number[])[];
  readonly gamma: number;
  /** One row for each component, with a weight for each landmark. */
  readonly weights: readonly (readonly number[])[];
};

/** Eq. (3): Z = K W, with K the kernel between the rows and the landmarks. */
export function project({ scalings, landmarks, gamma, weights }: Projection, x: Matrix): Matrix {
  return rbfTimes(rescale(scalings, x), fromRows(landmarks), gamma, fromRows(weights));
}

/** What every step that projects onto a kernel's components has in common. */
export const projectionStep = {
  role: "align",
  adapts: true,
  random: true,
  holdsRows: true,
  apply: project,
  rename: ({ weights }: Projection): string[] => weights.map((_, i) => `transfer component ${i + 1}`),
} as const;

export const landmarkSettings = {
  cap: integer(500, [1, 5000], "the most landmarks drawn from each side"),
  "source-rows": choice(["landmarks", "all"], "which source rows are trained on"),
};

export const kernelSettings = {
  k: integer(10, [1, 200], "how many components"),
  mu: real(1, [1e-6, 1e6], "the weight of the discrepancy; in Pan's form, of the ridge"),
  gamma: orAuto(real(1, [1e-9, 1e3], "the kernel's γ; auto is 1 / metrics")),
  ...landmarkSettings,
};

export type KernelValues = ValuesOf<typeof kernelSettings>;

/** The landmarks' kernel, reduced to the directions in which components can lie. */
export type KernelSpace = {
  readonly landmarks: Landmarks;
  readonly gamma: number;
  /** Tells the source's landmarks from the target's. */
  readonly contrast: Float64Array;
  readonly basis: KrylovBasis;
};

/** Pan's form has well separated eigenvalues, so this many products with the kernel settle k components. */
export const panProducts = (k: number): number => 60 + 2 * k;

export function spanKernel(landmarks: Landmarks, gamma: number, products: number): KernelSpace {
  const contrast = domainContrast(landmarks.x.rows, landmarks.sourceRows.length);
  const basis = componentBasis((into) => writeRbfKernel(landmarks.x, gamma, into), [contrast], products);
  return { landmarks, gamma, contrast, basis };
}

/** Draws landmarks and spans their kernel. Each stage is shared by all settings that agree on it. */
export function kernelSpaceOf(
  { train, target }: FitData,
  settings: KernelValues,
  products: number,
  { random, once }: Context,
): KernelSpace {
  const gamma = settings.gamma === "auto" ? 1 / train.x.columns : settings.gamma;
  // The stream's first number tells the repeats apart.
  const landmarks = once(target, `landmarks ${random()()} ${settings.cap}`, () =>
    drawLandmarks(train.x, target.x, settings.cap, random),
  );
  return once(landmarks, `${gamma} ${products}`, () => spanKernel(landmarks, gamma, products));
}

export type Projected = { readonly fitted: Projection; readonly train?: Training };

/** A step's result: the projection onto `components`, and the source rows to train on. */
export function projectOnto(
  components: Matrix,
  { landmarks, gamma }: KernelSpace,
  train: Training,
  { k, "source-rows": sourceRows }: KernelValues,
  { note }: Context,
): Projected {
  if (components.rows < k)
    note(`The landmarks span only ${count(components.rows, "transfer component")}, fewer than k = ${k}.`);
  const { scalings } = landmarks;
  const fitted = { scalings, landmarks: toRows(landmarks.x), gamma, weights: toRows(components) };
  if (sourceRows === "all") return { fitted };
  const picked = takeTraining(train, landmarks.sourceRows);
  if (picked.y.includes(0) && picked.y.includes(1))
    return { fitted, train: { ...picked, x: project(fitted, picked.x) } };
  note("The source landmarks hold one class only, so every source row is trained on.");
  return { fitted };
}
