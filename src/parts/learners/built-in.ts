// Every built-in learner, by the library's name for it.
export { adaboost } from "./adaboost.js";
export { anchored } from "./anchored.js";
export { bagging } from "./bagging.js";
export { cla, clami } from "./cla.js";
export { discreteBayes } from "./discrete-bayes.js";
export { forest } from "./forest.js";
export { gaussianBayes } from "./gaussian-bayes.js";
export { hdp } from "./hdp.js";
export { logistic } from "./logistic.js";
export { metric } from "./metric.js";
export { naiveBayes } from "./naive-bayes.js";
export { random } from "./random.js";
export { size } from "./size.js";
export { spectral } from "./spectral.js";
export { stack } from "./stack.js";
export { tcsboostHs } from "./tcsboost-hs.js";
export { tcsboost } from "./tcsboost.js";
export { tradaboost } from "./tradaboost.js";
