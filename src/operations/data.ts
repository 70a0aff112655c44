import { InputError } from "../base/errors.js";
import { choice, text } from "../base/options/types.js";
import { fetchFamily, listFamilies } from "../tables/fetch-data.js";
import { CALL_OPTIONS } from "../tasks/runner-options.js";
import { defineOperation } from "./operation.js";
import { OUTPUT_OPTIONS } from "./output-options.js";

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
  async run({ action, name, ...options }) {
    if (action === "list" && name === undefined) return listFamilies();
    if (action === "fetch" && name !== undefined) return fetchFamily(name, options);
    throw new InputError("Use `data list` alone, or `data fetch NAME` with one of the names that it lists.");
  },
});
