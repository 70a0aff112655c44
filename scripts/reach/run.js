// node scripts/reach/run.js [--ending kt] [--lizard PROGRAM] [--misses] REPOSITORY...
// Measures how much of real code lies inside units: the lines that a year's fixes changed, and lizard's functions.
// It uses the library's insides, so it is bundled first, after `npm run build`.
import { pathToFileURL } from "node:url";
import { bundle } from "../../test/support/bundle.js";

await import(pathToFileURL(bundle("reach", 'import "./scripts/reach/measure.js";')).href);
