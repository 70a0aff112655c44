#!/usr/bin/env node
import { runProgram } from "./cli/program.js";
import { OPERATIONS } from "./operations/index.js";

await runProgram({
  ...OPERATIONS,
  mcp: {
    summary: "offer scan, review and explain to a coding agent",
    load: () => import("./mcp/command.js"),
  },
});
