// node scripts/review/run.js REPOSITORY...
// Measures the figures of docs/review.md. It uses the library's insides, so it is bundled first, after `npm run build`.
import { pathToFileURL } from "node:url";
import { bundle } from "../../test/support/bundle.js";

await import(pathToFileURL(bundle("measure-review", 'import "./scripts/review/measure.js";')).href);
