import { methods } from "../methods/list-methods.js";
import { defineOperation, OUTPUT_OPTIONS } from "./operation.js";

export const operation = defineOperation({
  options: OUTPUT_OPTIONS,
  examples: ["faultcast methods", "faultcast methods --format json"],
  run: async () => methods(),
});
