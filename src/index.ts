import type { BacktestOptions } from "./operations/backtest.js";
import { OPERATIONS } from "./operations/index.js";
import { libraryCall } from "./operations/library.js";
import type { ReproduceOptions, ReproduceResult } from "./operations/reproduce.js";
import type { ReviewOptions } from "./operations/review.js";
import type { CommitBacktestResult } from "./ranking/judge-commits.js";
import type { BacktestResult } from "./ranking/results.js";
import type { CommitsResult, ReviewResult } from "./review/results.js";

/** Ranks the modules of a target project, riskiest first. */
export const predict = libraryCall(OPERATIONS.predict.load);
/** Trains a model for `predict({ model })`. */
export const train = libraryCall(OPERATIONS.train.load);
/** Compares methods under one protocol, on the same splits, beside the size baseline. */
export const evaluate = libraryCall(OPERATIONS.evaluate.load);
/** Runs a paper's experiments, and gives its tables with the published figures beside ours. */
export const reproduce = libraryCall(OPERATIONS.reproduce.load) as <Paper extends ReproduceResult["kind"]>(
  options: ReproduceOptions & { readonly paper: Paper },
) => Promise<Extract<ReproduceResult, { kind: Paper }>>;
/** Ranks the functions of a repository by how much reviewing each is likely to be worth. It only reads. */
export const scan = libraryCall(OPERATIONS.scan.load);
/** Gives one function, file or folder of a scan in full: what drives its rank, and its history. It only reads. */
export const explain = libraryCall(OPERATIONS.explain.load);
/** Lists the functions that a change touches, riskiest first, with findings; or ranks a range of commits. It only reads. */
export const review = libraryCall(OPERATIONS.review.load) as {
  (options?: ReviewOptions & { readonly commits?: undefined }): Promise<ReviewResult>;
  (options: ReviewOptions & { readonly commits: string }): Promise<CommitsResult>;
  (options: ReviewOptions): Promise<ReviewResult | CommitsResult>;
};
/** Ranks a repository as it once stood, and counts how many of the fixes since then the ranking pointed at. */
export const backtest = libraryCall(OPERATIONS.backtest.load) as {
  (options?: BacktestOptions & { readonly unit?: "function" | undefined }): Promise<BacktestResult>;
  (options: BacktestOptions & { readonly unit: "commit" }): Promise<CommitBacktestResult>;
  (options: BacktestOptions): Promise<BacktestResult | CommitBacktestResult>;
};
/** Turns repositories into labelled tables, one for each repository and date. */
export const mine = libraryCall(OPERATIONS.mine.load);
/** Says how each table was read and what is wrong with it, and with a target, which tables are most like it. */
export const inspect = libraryCall(OPERATIONS.inspect.load);
/** Lists the public defect data, or downloads a family of it. */
export const data = libraryCall(OPERATIONS.data.load);
/** Serves the studies and mining runs that were given the same Redis, until the signal stops it. */
export const worker = libraryCall(OPERATIONS.worker.load);
/** Holds a method of your own to the contract that the built-in ones keep. */
export const checkMethod = libraryCall(() => import("./operations/check-method.js"));
/** Measures scores from anywhere against their labels, as a study does. */
export const measure = libraryCall(() => import("./operations/measure.js"));
/** Gives results from anywhere a study's tests, and a result that `render` and `saveReport` take. */
export const compare = libraryCall(() => import("./operations/compare.js"));

export { EnvironmentError, FaultcastError, InputError } from "./base/errors.js";
export * from "./methods/compose.js";
export { methods, type MethodsResult } from "./methods/list-methods.js";
export { loadModel, saveModel } from "./methods/model-file.js";
export { readProject, readProjects } from "./operations/read.js";
export { render, renderChunks, saveReport, type Format, type RenderOptions } from "./operations/render.js";

export type { Model } from "./methods/model.js";
export type { PredictResult } from "./methods/predict.js";
export type { Part, Recipe } from "./methods/recipe.js";
export type { ExplainResult, RankedUnit, ScanResult } from "./ranking/results.js";
export type { MineResult } from "./mining/results.js";
export type { BacktestOptions, BacktestResult, CommitBacktestResult };
export type { MethodCheck } from "./operations/check-method.js";
export type { CompareOptions } from "./operations/compare.js";
export type { MeasureOptions } from "./operations/measure.js";
export type { EvaluateOptions } from "./operations/evaluate.js";
export type { ExplainOptions } from "./operations/explain.js";
export type { InspectOptions } from "./operations/inspect.js";
export type { MineOptions } from "./operations/mine.js";
export type { PredictOptions } from "./operations/predict.js";
export type { ScanOptions } from "./operations/scan.js";
export type { TrainOptions, TrainResult } from "./operations/train.js";
export type { EvaluateResult, Protocol } from "./studies/evaluate-result.js";
export type { DataFetchResult, DataListResult } from "./tables/fetch-data.js";
export type { InspectResult } from "./tables/inspect-result.js";
export type { Project } from "./tables/project.js";
export type { ReadOptions } from "./tables/table-options.js";
export type { WorkerOptions } from "./operations/worker.js";
export type { Progress, RunnerOptions } from "./tasks/runner-options.js";
export type { ChangedUnit, Finding, FindingKind, RankedCommit } from "./review/results.js";
export type { CommitsResult, ReproduceOptions, ReproduceResult, ReviewOptions, ReviewResult };
