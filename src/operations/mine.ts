import type { Given, Options } from "../base/options/option.js";
import { list, path, whole } from "../base/options/types.js";
import { MAX_SNAPSHOTS } from "../mining/mine-task.js";
import { mine } from "../mining/mine.js";
import { RUNNER_OPTIONS } from "../tasks/runner-options.js";
import { defineOperation } from "./operation.js";
import { OUTPUT_OPTIONS } from "./output-options.js";
import { EARLIER_OPTIONS, REPOSITORY_OPTIONS } from "./repository-options.js";

const OPTIONS = {
  repos: {
    type: list(path("path"), "path..."),
    help: "paths or git URLs",
    reads: "repository",
    argument: true,
    required: true,
  },
  dir: { type: path("folder"), help: "where to write the tables", required: true, writes: true },
  ...EARLIER_OPTIONS,
  snapshots: { type: whole(1, MAX_SNAPSHOTS), help: "mine this many dates, --days apart", default: 1 },
  ...REPOSITORY_OPTIONS,
  ...RUNNER_OPTIONS,
  ...OUTPUT_OPTIONS,
} as const satisfies Options;

export type MineOptions = Given<typeof OPTIONS>;

export const operation = defineOperation({
  options: OPTIONS,
  examples: [
    "faultcast mine ../shop ../billing --snapshots 3 --dir tables",
    "faultcast mine git@git.example.com:team/shop.git --dir tables --redis redis://localhost",
  ],
  run: mine,
});
