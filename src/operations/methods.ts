import { methods } from "../methods/list-methods.js";
import { defineOperation } from "./operation.js";
import { OUTPUT_OPTIONS } from "./output-options.js";

export const operation = defineOperation({
  options: OUTPUT_OPTIONS,
  examples: ["faultcast methods", "faultcast methods --format json"],
  run: async () => methods(),
});
