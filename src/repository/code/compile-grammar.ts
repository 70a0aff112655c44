import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";
import { packageFile } from "../../base/package.js";

/** All are on by default. With them off, a module is compiled at once and never again. */
const TIERING = ["wasm-dynamic-tiering", "wasm-tier-up", "wasm-lazy-compilation"];

const KEY = "faultcast: threads that compile a grammar";
/** Flags hold for all threads, so the last one to finish sets them back. New threads inherit this count. */
const compiling =
  (getEnvironmentData(KEY) as Int32Array | undefined) ?? new Int32Array(new SharedArrayBuffer(4));
setEnvironmentData(KEY, compiling);

/**
 * Compiles a grammar so that V8 never optimises it. Its lexer is one huge function, which gains too little to pay for
 * that. For Swift's it takes seconds, and on Node 24 gigabytes, which can end the process.
 */
export function compileGrammar(name: string): WebAssembly.Module {
  const bytes = readFileSync(packageFile("dist", "grammars", `${name}.wasm`));
  Atomics.add(compiling, 0, 1);
  try {
    setFlagsFromString(TIERING.map((flag) => `--no-${flag}`).join(" "));
    return new WebAssembly.Module(bytes);
  } finally {
    if (Atomics.sub(compiling, 0, 1) === 1) setFlagsFromString(TIERING.map((flag) => `--${flag}`).join(" "));
  }
}
