// After a change to these or to their signatures, run `node scripts/type-kernels.js`.
export {
  addRows,
  addSymmetricProduct,
  dotRows,
  multiplyLower,
  multiplyTransposed,
  scaleColumns,
} from "./algebra";
export { exponentiate } from "./exponential";
export { addLogisticGradient, placeLogistic } from "./logistic";
export { addMoments, listDoubtful, sumQuadratics } from "./moments";
export { buildSearchTree, findNearest, placeSearchTree } from "./neighbours";
export { addBootstrap } from "./trees/bootstrap";
export { addTree, placeTrees, sumLeaves } from "./trees/leaves";
export { addToRoot, defectiveShare, splitNode, weighRoot } from "./trees/nodes";
export { listMisvoted, startVoting, voteDefective } from "./trees/row-sets";
export { rowAbove, rowBelow, splitColumn } from "./trees/splits";
export { cutColumn, placeTable } from "./trees/table";
