import { choice, text } from "../base/options/types.js";
import { data } from "../tables/fetch-data.js";
import { CALL_OPTIONS } from "../tasks/runner-options.js";
import { defineOperation, OUTPUT_OPTIONS } from "./operation.js";

export const operation = defineOperation({
  options: {
    action: { type: choice("action", ["list", "fetch"]), help: "what to do", argument: true, required: true },
    name: { type: text("name"), help: "the family to fetch", argument: true },
    mirror: {
      type: text("url"),
      help: "download from this base URL (default: FAULTCAST_DATA_MIRROR, or GitHub)",
      writes: true,
    },
    ...CALL_OPTIONS,
    ...OUTPUT_OPTIONS,
  },
  examples: ["faultcast data list", "faultcast data fetch jureczko62"],
  run: data,
});
