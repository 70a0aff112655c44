// node scripts/changes/run.js rebuild CLONES [--tables FOLDER] [--jobs N]   trains and scores the change model
// node scripts/changes/run.js oracle FIXES.json CLONES [--development]      scores SZZ against developers' own word
// Both use the library's insides, so they are bundled first, after `npm run build`.
import { pathToFileURL } from "node:url";
import { bundle } from "../../test/support/bundle.js";

const [job] = process.argv.splice(2, 1);
if (job !== "rebuild" && job !== "oracle") throw new Error('Name a job: "rebuild" or "oracle".');
await import(pathToFileURL(bundle(job, `import "./scripts/changes/${job}.js";`)).href);
