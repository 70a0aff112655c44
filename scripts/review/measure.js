import { basename, dirname } from "node:path";
import { fitLogistic } from "../../src/math/logistic.js";
import { dot, mean, sum } from "../../src/math/vector.js";
import { auc } from "../../src/measures/order.js";
import { openReader } from "../../src/mining/read-options.js";
import { snapshotOf } from "../../src/mining/snapshot.js";
import { YEAR } from "../../src/repository/commit.js";
import { companionsIn, readFileSets } from "../../src/repository/companions.js";
import { compareCode } from "../../src/repository/compare-units.js";
import { readGraph } from "../../src/repository/history/graph.js";
import { listChanges } from "../../src/repository/history/list-changes.js";
import { measureFiles } from "../../src/repository/measure-files.js";
import { parseVersions, screenVersions } from "../../src/repository/measure-versions.js";
import { requireRevision } from "../../src/repository/open-repository.js";
import { listWork } from "../../src/repository/change/list-work.js";
import { touchedUnits } from "../../src/review/changed-units.js";
import { grewFindings, NEARLY_ALWAYS } from "../../src/review/findings.js";
import { rankUnits } from "../../src/review/rank-units.js";
import { readLines } from "../../src/review/read-change.js";
import { fixedLines, isOwnSource } from "./blame.js";

const MOST = { commits: 1000, culprits: 70, sampled: 60, files: 60 };
const RUNNER = { jobs: 1 };

/** The logarithms of the factors of a unit's score, so that each weight is a power in src/review/rank-units.ts. */
const TERMS = {
  "changed lines": ({ added, deleted }) => Math.log1p(added.length + deleted.length),
  "lines of new code": ({ written }) => Math.log1p(written),
  complexity: ({ after }) => Math.log1p(after.complexity),
  "is new": ({ before }) => Number(!before),
};

const evenly = (items, most) =>
  Array.from(
    { length: Math.min(most, items.length) },
    (_, i) => items[Math.floor(i * Math.max(items.length / most, 1))],
  );

/** The units that a commit changes. Only its own files are parsed, and no history is read. */
async function unitsOf({ repository, cache }, { hash, parents: [from] }, files) {
  const measure = async (side) => {
    const wanted = files.flatMap((file) => (file[side] ? [{ ...file[side], handwritten: false }] : []));
    const screened = await screenVersions({ ...repository, commit: hash }, wanted, cache);
    const measured = [...(await parseVersions(screened, cache, RUNNER))];
    const read = measured.flatMap(([file, units]) =>
      typeof units === "object" ? [{ ...file, ...units }] : [],
    );
    return { files: read, excluded: [], notes: [], unread: {} };
  };
  const [before, after] = [await measure("before"), await measure("after")];
  const compared = compareCode(before, after, files);
  const work = { ...(await listWork(repository, { from, to: { commit: hash } })), git: repository };
  const lines = await readLines(work, from, compared);
  return touchedUnits({ past: snapshotOf(before, null, null), compared, files: lines });
}

/** How often a commit lacks a companion, and whether the first one named is a file that was withheld from it. */
function judgeCompanions(sets) {
  const totals = { commits: 0, lacking: 0, withheld: 0, named: 0, right: 0 };
  // The newest half is judged, each commit by those before it.
  for (const [i, set] of sets.slice(0, Math.min(sets.length / 2, MOST.commits)).entries()) {
    if (set.length === 0) continue;
    const earlier = sets.slice(i + 1);
    totals.commits++;
    totals.lacking += Math.min(companionsIn(earlier, set, NEARLY_ALWAYS).length, 1);
    if (set.length < 2) continue;
    const gone = set[i % set.length];
    const named = companionsIn(
      earlier,
      set.filter((path) => path !== gone),
      NEARLY_ALWAYS,
    );
    totals.withheld++;
    totals.named += Math.min(named.length, 1);
    totals.right += Number(named.some(({ path }) => path === gone));
  }
  return totals;
}

async function measure(folder) {
  const name = basename(folder) === "repo" ? basename(dirname(folder)) : basename(folder);
  const reader = await openReader(folder, RUNNER, name);
  const { repository, cache } = reader;
  const head = await requireRevision(repository, "HEAD");
  const graph = await readGraph(repository, head.hash);
  const places = [...graph.keys()]
    .filter((place) => graph[place].parents.length === 1 && graph[place].time >= head.time - 3 * YEAR)
    .slice(-MOST.commits);
  const comparisons = places.map((place) => ({
    hash: graph[place].hash,
    parents: [graph[graph[place].parents[0]].hash],
  }));
  const commits = (await listChanges(repository, comparisons, cache))
    .map(([files], i) => ({
      ...comparisons[i],
      files: files.filter(({ before, after }) => isOwnSource((after ?? before).path)),
    }))
    .filter(({ files }) => files.length > 0 && files.length <= MOST.files);
  const fixed = await fixedLines(reader, graph, places);
  // Today's functions stand for those of each commit's day.
  const code = await measureFiles({ ...repository, commit: head.hash }, "", cache, RUNNER);
  const grew = (unit) => grewFindings([unit], code).length > 0;

  let growing = 0;
  const sample = evenly(commits, MOST.sampled);
  for (const commit of sample) growing += Number((await unitsOf(reader, commit, commit.files)).some(grew));

  const culprits = [];
  for (const commit of evenly(
    commits.filter(({ hash }) => fixed.has(hash)),
    MOST.culprits,
  )) {
    const units = (await unitsOf(reader, commit, commit.files)).filter(({ after }) => after);
    const holds =
      ({ path, after }) =>
      (origin) =>
        origin.path === path &&
        after.spans.some(([first, last]) => first <= origin.line && origin.line <= last);
    culprits.push(
      units.map((unit) => ({
        fixed: Number(fixed.get(commit.hash).some(holds(unit))),
        score: rankUnits([unit], new Map())[0].score,
        changed: unit.added.length + unit.deleted.length,
        added: unit.added.length,
        grew: grew(unit),
        terms: Object.values(TERMS).map((termOf) => termOf(unit)),
      })),
    );
  }
  const companions = judgeCompanions(await readFileSets(reader, graph));
  await cache.save();
  return { name, culprits, companions, sampled: sample.length, growing };
}

/** The mean AUC within the commits that have both a unit that was later fixed and one that was not. */
function judgeOrder(culprits) {
  const aucs = (key) =>
    culprits.flatMap(
      (units) =>
        auc(
          units.map(({ fixed }) => fixed),
          units.map((unit) => unit[key]),
        ) ?? [],
    );
  const [score, changed, added] = ["score", "changed", "added"].map(aucs);
  const leads = score.map((value, i) => value - changed[i]);
  const error = Math.sqrt(mean(leads.map((lead) => (lead - mean(leads)) ** 2)) / (leads.length - 1));
  const show = (values) => mean(values).toFixed(3);
  return `${score.length} commits: AUC ${show(score)}, changed lines ${show(changed)}, added lines ${show(added)} (the lead's standard error is ${error.toFixed(3)})`;
}

/** A logistic regression on pairs of one commit's units, of which only one was later fixed. Each commit weighs 1. */
function fitWeights(culprits) {
  const rows = culprits.flatMap((units) => {
    const [fixed, others] = [1, 0].map((label) => units.filter((unit) => unit.fixed === label));
    const gaps = fixed.flatMap((a) => others.map((b) => a.terms.map((term, j) => term - b.terms[j])));
    // Each pair counts both ways round, which makes the intercept 0.
    return gaps.flatMap((gap) =>
      [1, -1].map((sign) => ({
        x: gap.map((d) => sign * d),
        y: Number(sign > 0),
        weight: 0.5 / gaps.length,
      })),
    );
  });
  const names = Object.keys(TERMS);
  if (rows.length === 0) return names.map(() => 0);
  return fitLogistic({
    x: { rows: rows.length, columns: names.length, data: Float64Array.from(rows.flatMap(({ x }) => x)) },
    y: rows.map(({ y }) => y),
    weights: rows.map(({ weight }) => weight),
    penalty: 1,
  }).coefficients;
}

const showWeights = (weights) =>
  Object.keys(TERMS)
    .map((name, j) => `${name} ${weights[j].toFixed(2)}`)
    .join(", ");

/** Scores each repository's units with weights that were fitted on the others. */
function scoredByOthers(results) {
  return results.flatMap((own) => {
    const weights = fitWeights(results.flatMap((other) => (other === own ? [] : other.culprits)));
    return own.culprits.map((units) => units.map((unit) => ({ ...unit, score: dot(weights, unit.terms) })));
  });
}

/** How many of the units that grew were fixed, and how many would be at the rate of others with as many changed lines. */
function judgeGrowth(culprits) {
  const units = culprits.filter(({ length }) => length > 1).flat();
  const band = ({ changed }) => Math.floor(Math.log2(1 + changed));
  const rateBeside = (unit) =>
    mean(units.filter((other) => band(other) === band(unit)).map(({ fixed }) => fixed));
  const grown = units.filter(({ grew }) => grew);
  return `of ${grown.length} in commits that were fixed, ${sum(grown.map(({ fixed }) => fixed))} held the fix, against ${sum(grown.map(rateBeside)).toFixed(0)} by their changed lines`;
}

function report(title, results) {
  const total = (of) => sum(results.map(of));
  const share = (part, whole) => `${((100 * total(part)) / total(whole)).toFixed(1)}% of ${total(whole)}`;
  const companion = (key) => (result) => result.companions[key];
  const culprits = results.flatMap((result) => result.culprits);
  console.log(`${title}
  order: ${judgeOrder(culprits)}
  weights fitted here: ${showWeights(fitWeights(culprits))}
  grew: fires on ${share(
    ({ growing }) => growing,
    ({ sampled }) => sampled,
  )}; ${judgeGrowth(culprits)}
  missing-companion: fires on ${share(companion("lacking"), companion("commits"))}; with a file withheld, on ${share(companion("named"), companion("withheld"))}, and names it in ${share(companion("right"), companion("named"))}`);
}

const results = [];
for (const folder of process.argv.slice(2)) {
  results.push(await measure(folder));
  report(results.at(-1).name, results.slice(-1));
}
report("All", results);
if (results.length > 1)
  console.log(`  with weights from the other repositories: ${judgeOrder(scoredByOthers(results))}`);
