// A user's module that costs almost nothing, so that timing it shows what faultcast adds.
import { learners, steps } from "faultcast";

export default { name: "own", steps: [steps.rank()], learner: learners.logistic() };
