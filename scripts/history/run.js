// node scripts/history/run.js [--misses] REPOSITORY...
// Compares the fixes that a scan finds with a plain count. It uses the library's insides, so it is bundled first.
import { pathToFileURL } from "node:url";
import { bundle } from "../../test/support/bundle.js";

await import(pathToFileURL(bundle("history", 'import "./scripts/history/plain-count.js";')).href);
