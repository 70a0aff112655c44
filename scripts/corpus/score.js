// Scores each repository's two latest years with what was learned from the earlier years of the others.
import { groupDigits } from "../../src/base/text.js";
import { randomIndex, seededRandom } from "../../src/math/random.js";
import { dot, mean, quantile, sum } from "../../src/math/vector.js";
import { scoreModel } from "../../src/methods/model.js";
import { traitsOf } from "../../src/methods/recipe.js";
import { resolveMethod } from "../../src/methods/resolve-method.js";
import { judgeBaselines, judgeOrdering } from "../../src/ranking/judge-sample.js";
import { parseCorpus } from "../../src/ranking/corpus.js";
import { isModelName } from "../../src/ranking/models.js";
import { learnFrom, scoresOf } from "../../src/ranking/risk.js";
import { countFixes } from "../../src/mining/sample.js";
import { sampleCorpus, trainBuiltIn } from "./train.js";

const SCORED_YEARS = 2;

/** A repository with fewer fixes in its scored years has shares too coarse to average. */
const LEAST_FIXES = 20;
const RESAMPLES = 2000;

/** Gives a function from a repository's name to a function that ranks its tables. */
async function learnerWithout(method, earlier) {
  if (isModelName(method)) {
    return (name) => {
      const others = earlier.filter(({ entry }) => entry.name !== name);
      const model = trainBuiltIn(
        method,
        others.flatMap(({ samples }) => samples),
      );
      return (target) => scoresOf(scoreModel(model, target));
    };
  }
  const recipe = await resolveMethod(method);
  const corpus = parseCorpus(
    sampleCorpus(earlier),
    earlier.map(({ entry }) => entry),
  );
  const sources = traitsOf(recipe).supervised ? corpus : [];
  return (name) => (target) =>
    learnFrom(
      recipe,
      sources.filter((source) => source.name !== name),
      target,
    );
}

/** One repository's figures in 20% of lines, with its years pooled. */
function pool(samples, results) {
  const share = (measure, counts) =>
    dot(
      results.map(({ curve }) => curve[20][measure]),
      counts,
    ) / sum(counts);
  return {
    fixes: share("fixes", samples.map(countFixes)),
    touches: share(
      "touches",
      samples.map(({ laterFixes }) => laterFixes.flat().length),
    ),
    topFixed: mean(results.map(({ top }) => top.fixed)),
    topLines: mean(results.map(({ top }) => top.lines)),
  };
}

/** A statistic of the repositories, with its 95% bootstrap interval. */
function withInterval(repositories, statistic, format) {
  const random = seededRandom("corpus");
  const draw = () => repositories.map(() => repositories[randomIndex(repositories.length, random)]);
  const draws = Array.from({ length: RESAMPLES }, () => statistic(draw()));
  return `${format(statistic(repositories))} (${[0.025, 0.975].map((q) => format(quantile(draws, q))).join(" to ")})`;
}

function printRow(order, figures, hotspot) {
  const average = (of, key) => (picked) => mean(picked.map((i) => of[i][key]));
  const all = [...figures.keys()];
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  const overHotspot = (key) => (picked) => average(figures, key)(picked) / average(hotspot, key)(picked);
  const cells = [
    order,
    ...["fixes", "touches"].map((key) => withInterval(all, average(figures, key), percent)),
    ...["fixes", "touches"].map((key) => withInterval(all, overHotspot(key), (ratio) => ratio.toFixed(2))),
    percent(average(figures, "topFixed")(all)),
    groupDigits(average(figures, "topLines")(all)),
  ];
  console.log(`| ${cells.join(" | ")} |`);
}

export async function printScores(mined, methods) {
  const earlier = mined.map(({ entry, samples }) => ({ entry, samples: samples.slice(SCORED_YEARS) }));
  const later = mined
    .map(({ entry, samples }) => ({ name: entry.name, samples: samples.slice(0, SCORED_YEARS) }))
    .filter(({ samples }) => sum(samples.map(countFixes)) >= LEAST_FIXES);
  const tables = later.flatMap(({ samples }) => samples);
  const functions = sum(tables.map((table) => table.functions.length));
  console.log(`${later.length} repositories, ${functions} functions, ${sum(tables.map(countFixes))} fixes\n`);
  console.log(
    "| Order | Fixes | Touches | Fixes ÷ hotspot's | Touches ÷ hotspot's | Top 20: later fixed | Top 20: lines |",
  );
  console.log(`${"|---".repeat(7)}|`);

  const baselines = later.map(({ samples }) => samples.map(judgeBaselines));
  const figuresOf = (order) =>
    later.map(({ samples }, i) =>
      pool(
        samples,
        baselines[i].map((orders) => orders.find((each) => each.order === order)),
      ),
    );
  const hotspot = figuresOf("hotspot");
  for (const { order } of baselines[0][0]) printRow(order, figuresOf(order), hotspot);
  for (const method of methods) {
    const learn = await learnerWithout(method, earlier);
    const figures = later.map(({ name, samples }) => {
      const rank = learn(name);
      return pool(
        samples,
        samples.map((sample) => judgeOrdering(method, sample, rank(sample.project))),
      );
    });
    printRow(method, figures, hotspot);
  }
}
