import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { csvChunks } from "../../src/tables/write-csv.js";
import { toRows } from "../../src/math/matrix.js";
import { saveModel } from "../../src/methods/model-file.js";
import { readGraph } from "../../src/repository/history/graph.js";
import { requireRevision } from "../../src/repository/open-repository.js";
import { readCorpusEntries } from "../../src/ranking/corpus.js";
import { openReader } from "../../src/mining/read-options.js";
import { DEFAULT_DAYS } from "../../src/mining/dates.js";
import { takeSamples } from "../../src/mining/sample.js";
import { printScores } from "./score.js";
import { labelledProject, sampleCorpus, trainBuiltIn } from "./train.js";

const SNAPSHOTS = 6;

/** Small repositories with many fixes. Each gives its latest table. */
const EXAMPLES = { sources: ["black", "fzf", "hyper", "preact"], target: "hono" };

async function mineEntry(entry, folder, jobs) {
  const reader = await openReader(folder, {}, entry.name);
  const tip = await requireRevision(reader.repository, entry.commit);
  const dates = { days: DEFAULT_DAYS, snapshots: SNAPSHOTS };
  const samples = [];
  for await (const sample of takeSamples(reader, dates, { jobs }, tip.hash)) {
    if (!sample.hasHistory && sample.notes.length > 0)
      throw new Error(`${entry.name}: ${sample.notes.join(" ")}`);
    if (sample.hasHistory && sample.functions.length > 0)
      samples.push({ ...sample, project: labelledProject(sample, entry.name) });
  }
  await reader.cache.save();
  console.error(`${entry.name}: ${samples.map(({ functions }) => functions.length).join(", ")} functions`);
  const root = (await readGraph(reader.repository, tip.hash))[0].hash;
  return { entry: { ...entry, measured: samples.map(({ revision }) => revision.hash), root }, samples };
}

/** Only numbers: rows are numbered in place of their paths and names. */
function writeExample(path, { metrics, x, labels }) {
  const rows = toRows(x).map((cells, i) => [`function-${i + 1}`, ...cells, Number(labels[i])]);
  writeFileSync(path, [...csvChunks(["id", ...metrics, "defective"], rows)].join(""));
}

async function writeCorpus(mined) {
  const repositories = mined.map(({ entry }) => `  ${JSON.stringify(entry)}`).join(",\n");
  writeFileSync("corpus/manifest.json", `{ "version": 1, "repositories": [\n${repositories}\n] }\n`);
  writeFileSync("corpus/functions.csv", sampleCorpus(mined));
  const samples = mined.flatMap((each) => each.samples);
  for (const name of ["history", "static"])
    await saveModel(trainBuiltIn(name, samples), `corpus/${name}-model.json`);

  const latest = (name) => mined.find(({ entry }) => entry.name === name).samples[0].project;
  mkdirSync("examples/sources", { recursive: true });
  for (const name of EXAMPLES.sources) writeExample(`examples/sources/${name}.csv`, latest(name));
  writeExample("examples/target.csv", latest(EXAMPLES.target));
}

const options = { score: { type: "string" }, jobs: { type: "string" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const clones = positionals[0] ?? "clones";
const absent = readCorpusEntries().filter(({ name }) => !existsSync(join(clones, name)));
if (absent.length > 0) {
  console.error("Usage: npm run corpus -- CLONES [--score METHOD,...] [--jobs N]\nThese clones are missing:");
  for (const { url, name } of absent) console.log(`git clone --bare ${url} ${join(clones, name)}`);
  process.exitCode = 2;
} else {
  const mined = [];
  const jobs = values.jobs && Number(values.jobs);
  for (const entry of readCorpusEntries()) mined.push(await mineEntry(entry, join(clones, entry.name), jobs));
  if (values.score === undefined) await writeCorpus(mined);
  else await printScores(mined, values.score.split(","));
}
