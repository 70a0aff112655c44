import { csvChunks } from "../../src/tables/write-csv.js";
import { row } from "../../src/math/matrix.js";
import { sampleIndices, seededRandom } from "../../src/math/random.js";
import { trainModel } from "../../src/methods/model.js";
import { dateOf } from "../../src/repository/commit.js";
import { CORPUS_COLUMNS } from "../../src/ranking/corpus.js";
import { toProject } from "../../src/mining/features.js";
import { MODEL_METRICS, keepMetrics, recipeOf } from "../../src/ranking/models.js";
import { countFixes } from "../../src/mining/sample.js";

/** Every table weighs the same in training, so one with fewer fixes than this would add only noise. */
const LEAST_FIXES = 10;

/** For each repository. Small enough for the methods that search for neighbours. */
const SAMPLED_ROWS = { defective: 60, clean: 180 };

export const labelledProject = (sample, name) => ({
  ...toProject(sample, `${name}-${dateOf(sample.revision.time)}`),
  labels: sample.laterFixes.map((fixes) => fixes.length > 0),
});

export function trainBuiltIn(name, samples) {
  const tables = samples.filter((sample) => countFixes(sample) >= LEAST_FIXES);
  const { model } = trainModel(
    recipeOf(name),
    tables.map(({ project, laterFixes }) => ({
      ...keepMetrics(project, MODEL_METRICS[name]),
      // A function that was fixed five times counts five times, so the odds follow the touches.
      weights: Float64Array.from(laterFixes, (fixes) => Math.max(fixes.length, 1)),
    })),
  );
  // A scan knows a repository of the corpus by its commits, so the marks of its rows would only add weight.
  const sources = model.provenance.sources.map((source) => ({ ...source, marks: undefined }));
  return { ...model, provenance: { ...model.provenance, sources } };
}

/** The text of functions.csv. Each class is sampled on its own, and a row's weight is how many it stands for. */
export function sampleCorpus(mined) {
  const rows = mined.flatMap(({ entry, samples }, index) =>
    Object.entries(SAMPLED_ROWS).flatMap(([kind, most]) => {
      const defective = kind === "defective";
      const all = samples.flatMap(({ project: { labels, x } }) =>
        labels.flatMap((label, i) => (label === defective ? [row(x, i)] : [])),
      );
      const picked = sampleIndices(all.length, Math.min(most, all.length), seededRandom(entry.name, kind));
      const weight = Math.round((100 * all.length) / picked.length) / 100;
      return Array.from(picked, (i) => [index + 1, weight, Number(defective), ...all[i]]);
    }),
  );
  const { metrics } = mined.flatMap(({ samples }) => samples)[0].project;
  return [...csvChunks([...CORPUS_COLUMNS, ...metrics], rows)].join("");
}
