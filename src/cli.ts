#!/usr/bin/env node
import { tunedForRepositories, tunedForStudies } from "./cli/compiler-flags.js";
import { runProgram } from "./cli/program.js";
import { OPERATIONS } from "./operations/index.js";

await runProgram({
  ...OPERATIONS,
  evaluate: tunedForStudies(OPERATIONS.evaluate),
  scan: tunedForRepositories(OPERATIONS.scan),
  explain: tunedForRepositories(OPERATIONS.explain),
  review: tunedForRepositories(OPERATIONS.review),
  backtest: tunedForRepositories(OPERATIONS.backtest),
  mcp: tunedForRepositories({
    summary: "offer scan, review and explain to a coding agent",
    load: () => import("./mcp/command.js"),
  }),
});
