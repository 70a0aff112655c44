import { rmSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, timeFaultcast } from "./harness.js";

/** Times a scan with an empty cache, and then one with the cache that it left. */
export function timeScans(repo, runs) {
  const cache = join(scratchFolder(), "cache");
  const scan = (before) =>
    timeFaultcast(["scan", repo, "--format", "json", "--top", "20", "--jobs", "2"], {
      env: { FAULTCAST_CACHE: cache },
      before,
      runs,
    });
  return { first: scan(() => rmSync(cache, { recursive: true, force: true })), second: scan() };
}
