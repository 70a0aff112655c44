import type { Method } from "../recipe.js";

export const hdp: Method = {
  name: "hdp",
  summary: "For sources with other metrics than the target's: pairs metrics that are distributed alike.",
  paper: "Nam and Kim (2015), Heterogeneous defect prediction",
  steps: [],
  learner: { kind: "hdp" },
};
