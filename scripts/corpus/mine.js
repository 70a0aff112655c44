import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { groupBy } from "../../src/base/group.js";
import { DEFAULT_DAYS } from "../../src/mining/dates.js";
import { trackFile } from "../../src/mining/features.js";
import { openReader } from "../../src/mining/read-options.js";
import { takeSamples } from "../../src/mining/sample.js";
import { readGraph } from "../../src/repository/history/graph.js";
import { labelledProject } from "./train.js";

const SNAPSHOTS = 5;

async function measure(entry, folder, jobs) {
  const reader = await openReader(folder, { jobs, cache: false }, entry.name);
  const samples = [];
  for await (const sample of takeSamples(
    reader,
    { days: DEFAULT_DAYS, snapshots: SNAPSHOTS },
    { jobs },
    entry.commit,
  )) {
    const { revision, functions, laterFixes, hasHistory, past, notes } = sample;
    if (typeof past === "string") throw new Error(`${entry.name}: ${notes.join(" ")}`);
    if (hasHistory && functions.length > 0) samples.push({ revision, functions, laterFixes, hasHistory });
  }
  console.error(`${entry.name}: ${samples.map(({ functions }) => functions.length).join(", ")} functions`);
  const root = (await readGraph(reader.repository, entry.commit))[0].hash;
  return { entry: { ...entry, measured: samples.map(({ revision }) => revision.hash), root }, samples };
}

/** Works out the features anew, so that measurements that were kept serve to try other ones. */
function withFeatures(sample, name) {
  for (const units of groupBy(sample.functions, ({ file }) => file)) {
    const [{ file }] = units;
    Object.assign(file, trackFile({ path: file.path, units }, file.edits));
  }
  return { ...sample, project: labelledProject(sample, name) };
}

/** A repository's samples, newest first. With `keep`, a folder, it is measured only if no earlier run has. */
export async function mineEntry(entry, folder, jobs, keep) {
  const path = keep && join(keep, `${entry.name}-${entry.commit}`);
  const isKept = path && existsSync(path);
  const mined = isKept ? deserialize(readFileSync(path)) : await measure(entry, folder, jobs);
  if (path && !isKept) {
    mkdirSync(keep, { recursive: true });
    writeFileSync(path, serialize(mined));
  }
  return { ...mined, samples: mined.samples.map((sample) => withFeatures(sample, entry.name)) };
}
