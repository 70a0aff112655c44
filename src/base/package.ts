import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// The package refers to itself by name, so this holds in src/, in the bundle and once installed.
const manifest = createRequire(import.meta.url).resolve("faultcast/package.json");

/** The absolute path of a file that ships with the package. */
export function packageFile(...segments: string[]): string {
  return join(dirname(manifest), ...segments);
}

export const VERSION: string = (JSON.parse(readFileSync(manifest, "utf8")) as { version: string }).version;

/** A hash of the code that computes. Two copies of faultcast with the same `BUILD` give the same results. */
export const BUILD: string = readFileSync(packageFile("dist", "build-id"), "utf8");
