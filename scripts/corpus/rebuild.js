import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { csvChunks } from "../../src/tables/write-csv.js";
import { toRows } from "../../src/math/matrix.js";
import { saveModel } from "../../src/methods/model-file.js";
import { readCorpusEntries } from "../../src/ranking/corpus.js";
import { mineEntry } from "./mine.js";
import { printScores } from "./score.js";
import { sampleCorpus, trainBuiltIn } from "./train.js";

/** Small repositories with many fixes. Each gives its latest table. */
const EXAMPLES = { sources: ["black", "fzf", "hyper", "preact"], target: "hono" };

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

const options = { score: { type: "string" }, jobs: { type: "string" }, keep: { type: "string" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const clones = positionals[0] ?? "clones";
const absent = readCorpusEntries().filter(({ name }) => !existsSync(join(clones, name)));
if (absent.length > 0) {
  console.error(
    "Usage: npm run corpus -- CLONES [--score METHOD,...] [--jobs N] [--keep FOLDER]\nThese clones are missing:",
  );
  for (const { url, name } of absent) console.log(`git clone --bare ${url} ${join(clones, name)}`);
  process.exitCode = 2;
} else {
  const mined = [];
  const jobs = values.jobs && Number(values.jobs);
  for (const entry of readCorpusEntries())
    mined.push(await mineEntry(entry, join(clones, entry.name), jobs, values.keep));
  if (values.score === undefined) await writeCorpus(mined);
  else await printScores(mined, values.score.split(","));
}
