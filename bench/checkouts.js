// The public repositories that a first scan is timed on. docs/performance.md says how they were chosen.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { checkoutPath, Unavailable } from "./harness.js";

const COMMITS = {
  "starship/starship": "6f33dcec91b758ccbae4ed850eaa6feabff798f9",
  "Mbed-TLS/mbedtls": "03334868372d9ab34d0b25dfa0a316c5b79d556b",
  "pgjdbc/pgjdbc": "3a699d57d957ca0c2b86e619d001a8763a130027",
  "openafs/openafs": "4083ffd08241836f9188c251958d8d41156ad82b",
  "FasterXML/jackson-databind": "3ff375f6cafa9696f43c5ba6f1d607cbd4ea20da",
  "carbon-design-system/carbon-components-svelte": "17c0113f94d774cdc9f6460fe6c3a1d75c270038",
};

/** They lie at OWNER/NAME in the folder FAULTCAST_BENCH_CHECKOUTS. One that is not there yet is cloned. */
export function publicCheckouts() {
  const home = process.env.FAULTCAST_BENCH_CHECKOUTS ?? checkoutPath("node_modules", ".cache", "checkouts");
  return Object.entries(COMMITS).map(([name, commit]) => {
    const folder = join(home, name);
    try {
      if (!existsSync(folder))
        execFileSync("git", ["clone", "--quiet", "--no-checkout", `https://github.com/${name}`, folder]);
      execFileSync("git", ["-C", folder, "checkout", "--quiet", "--detach", commit]);
    } catch (cause) {
      throw new Unavailable(`a clone of ${name} in ${folder}, with the commit ${commit}`, { cause });
    }
    return { name, folder };
  });
}
