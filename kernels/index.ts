export * from "./algebra";
export * from "./bootstrap";
export * from "./exponential";
export { addToHistogram, subtract } from "./histograms";
export * from "./leaves";
export * from "./moments";
export * from "./neighbours";
export { listRows, markWeighted, splitSet } from "./row-sets";
export * from "./splits";
