// Trains corpus/change-model.json, and prints how it ranks each repository's commits when it learns from the others.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { groupBy } from "../../src/base/group.js";
import { column } from "../../src/math/matrix.js";
import { mean, sum } from "../../src/math/vector.js";
import { auc } from "../../src/measures/order.js";
import { saveModel } from "../../src/methods/model-file.js";
import { scoreModel, trainModel } from "../../src/methods/model.js";
import { changeProject } from "../../src/mining/changes/commit-table.js";
import { CHANGE_METRICS, changeRecipe } from "../../src/ranking/change-model.js";
import { readCorpusEntries } from "../../src/ranking/corpus.js";
import { keepMetrics } from "../../src/ranking/models.js";
import { meanInterval } from "../../src/statistics/describe.js";
import { mineClone } from "./mine-clones.js";

/** Two or three of middle size for each language, chosen before any was mined. */
const REPOSITORIES =
  `hono vue xterm fastify undici preact black pytest poetry jsoup jedis pgjdbc caddy fzf gorm
  janet libuv tmux fmt drogon npgsql stackexchange-redis alacritty clap quinn`.split(/\s+/);

/** Every table weighs the same, so one with fewer culprits than this would add only noise. */
const LEAST_CULPRITS = 10;

function train(tables) {
  const { model } = trainModel(changeRecipe(), tables);
  const lowering = ["la", "branches_added"].filter(
    (name) => model.learner.coefficients[model.metrics.indexOf(name)] < 0,
  );
  if (lowering.length > 0) throw new Error(`More of ${lowering.join(" or ")} would lower a score.`);
  return model;
}

function printScores(tables) {
  const figures = tables.map((table) => {
    const y = table.labels.map(Number);
    const { scores } = scoreModel(train(tables.filter((other) => other !== table)), table);
    const lines = column(table.x, table.metrics.indexOf("la"));
    return {
      name: table.name,
      commits: y.length,
      culprits: sum(y),
      model: auc(y, scores),
      lines: auc(y, lines),
    };
  });
  console.table(figures);
  const average = (of) => {
    const { low, high } = meanInterval(figures.map(of));
    return `${mean(figures.map(of)).toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)})`;
  };
  console.log(`${figures.length} repositories, ${sum(figures.map(({ commits }) => commits))} commits`);
  console.log(`AUC of the model: ${average(({ model }) => model)}`);
  console.log(`AUC of lines added: ${average(({ lines }) => lines)}`);
  console.log(`Difference: ${average(({ model, lines }) => model - lines)}`);
  console.log(`The model is ahead on ${figures.filter(({ model, lines }) => model > lines).length}.`);
}

/**
 * How much more often a commit that rewrites a small fix's lines is blamed than another of its repository and size:
 * Mantel and Haenszel's risk ratio, with a stratum for each doubling of the lines added.
 */
function printRewrites(tables) {
  const commits = tables.flatMap(({ name, x, metrics, labels }) => {
    const [lines, fixes] = ["la", "recent_fixes_rewritten"].map((metric) =>
      column(x, metrics.indexOf(metric)),
    );
    return labels.map((blamed, i) => ({
      stratum: `${name} ${Math.floor(Math.log2(1 + lines[i]))}`,
      rewrites: fixes[i] > 0,
      blamed,
    }));
  });
  const weighted = (side) => (stratum) => {
    const own = stratum.filter(({ rewrites }) => rewrites === side);
    return (own.filter(({ blamed }) => blamed).length * (stratum.length - own.length)) / stratum.length;
  };
  const strata = groupBy(commits, ({ stratum }) => stratum);
  const ratio = sum(strata.map(weighted(true))) / sum(strata.map(weighted(false)));
  const share = mean(commits.map(({ rewrites }) => Number(rewrites)));
  console.log(
    `${(100 * share).toFixed(1)}% rewrite a small fix of their last year, and are blamed ${ratio.toFixed(2)} times as often.`,
  );
}

const options = { tables: { type: "string" }, jobs: { type: "string" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const how = {
  clones: positionals[0] ?? "clones",
  tables: values.tables,
  jobs: values.jobs && Number(values.jobs),
};
const entries = readCorpusEntries().filter(({ name }) => REPOSITORIES.includes(name));
const absent = entries.filter(({ name }) => !existsSync(join(how.clones, name)));
if (absent.length > 0) {
  console.error(
    "Usage: node scripts/changes/run.js rebuild CLONES [--tables FOLDER] [--jobs N]\nThese clones are missing:",
  );
  for (const { url, name } of absent) console.log(`git clone --bare ${url} ${join(how.clones, name)}`);
  process.exitCode = 2;
} else {
  const tables = [];
  for (const entry of entries) {
    const table = keepMetrics(changeProject(entry.name, await mineClone(entry, how)), CHANGE_METRICS);
    if (table.labels.filter(Boolean).length >= LEAST_CULPRITS) tables.push(table);
  }
  await saveModel(train(tables), "corpus/change-model.json");
  printScores(tables);
  printRewrites(tables);
}
