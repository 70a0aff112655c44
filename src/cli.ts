#!/usr/bin/env node
import { runProgram } from "./cli/program.js";
import { OPERATIONS } from "./operations/index.js";

await runProgram(OPERATIONS);
