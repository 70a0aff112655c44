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

const percent = (share) => `${(100 * share).toFixed(1)}%`;

const average = (figures, key) => (picked) => mean(picked.map((i) => figures[i][key]));

function printRow(order, figures) {
  const formats = { topFixed: percent, topLines: groupDigits, touches: percent, fixes: percent };
  const cells = Object.entries(formats).map(([key, format]) =>
    withInterval([...figures.keys()], average(figures, key), format),
  );
  console.log(`| ${[order, ...cells].join(" | ")} |`);
}

/** Each of a method's figures as a multiple of the baselines' that it must stand beside. */
function printRatios(method, figures, figuresOf) {
  const pairs = [
    ["topFixed", "size"],
    ["topFixed", "recent edits"],
    ["topLines", "size"],
    ["touches", "edits per line"],
    ["fixes", "hotspot"],
  ];
  for (const [key, baseline] of pairs) {
    const others = figuresOf(baseline);
    const ratio = (picked) => average(figures, key)(picked) / average(others, key)(picked);
    console.log(
      `${method} ÷ ${baseline}, ${key}: ${withInterval([...figures.keys()], ratio, (value) => value.toFixed(2))}`,
    );
  }
}

export async function printScores(mined, methods) {
  const earlier = mined.map(({ entry, samples }) => ({ entry, samples: samples.slice(SCORED_YEARS) }));
  const later = mined
    .map(({ entry, samples }) => ({ name: entry.name, samples: samples.slice(0, SCORED_YEARS) }))
    .filter(({ samples }) => sum(samples.map(countFixes)) >= LEAST_FIXES);
  const tables = later.flatMap(({ samples }) => samples);
  const functions = sum(tables.map((table) => table.functions.length));
  console.log(`${later.length} repositories, ${functions} functions, ${sum(tables.map(countFixes))} fixes\n`);
  console.log("| Order | Top 20: later fixed | Top 20: lines | Touches in 20% | Fixes in 20% |");
  console.log(`${"|---".repeat(5)}|`);

  const baselines = later.map(({ samples }) => samples.map(judgeBaselines));
  const figuresOf = (order) =>
    later.map(({ samples }, i) =>
      pool(
        samples,
        baselines[i].map((orders) => orders.find((each) => each.order === order)),
      ),
    );
  for (const { order } of baselines[0][0]) printRow(order, figuresOf(order));
  const scored = new Map();
  for (const method of methods) {
    const learn = await learnerWithout(method, earlier);
    const figures = later.map(({ name, samples }) => {
      const rank = learn(name);
      return pool(
        samples,
        samples.map((sample) => judgeOrdering(method, sample, rank(sample.project))),
      );
    });
    printRow(method, figures);
    scored.set(method, figures);
  }
  for (const [method, figures] of scored) printRatios(method, figures, figuresOf);
}
