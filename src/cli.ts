#!/usr/bin/env node
import { optimisingLate } from "./cli/compiler-flags.js";
import { runProgram } from "./cli/program.js";
import { OPERATIONS } from "./operations/index.js";

await runProgram({
  ...OPERATIONS,
  scan: optimisingLate(OPERATIONS.scan),
  explain: optimisingLate(OPERATIONS.explain),
  review: optimisingLate(OPERATIONS.review),
  backtest: optimisingLate(OPERATIONS.backtest),
  mcp: {
    summary: "offer scan, review and explain to a coding agent",
    load: () => import("./mcp/command.js"),
  },
});
