// Scores SZZ against the fixes whose developers named the culprit: json-input-raw/bugfix_commits_all.json of
// github.com/grosa1/icse2021-szz-replication-package (Rosa et al., 2021). Clones are named as in "owner+name".
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { sum } from "../../src/math/vector.js";
import { writersOf } from "../../src/mining/changes/change-features.js";
import { listCommits } from "../../src/mining/changes/list-commits.js";
import { findCulprits } from "../../src/mining/changes/szz.js";
import { traceChanges } from "../../src/mining/changes/trace-changes.js";
import { openReader } from "../../src/mining/read-options.js";
import { readGit } from "../../src/repository/git.js";
import { readGraph } from "../../src/repository/history/graph.js";
import { readHistory } from "../../src/repository/history/read-history.js";
import { findRevision } from "../../src/repository/open-repository.js";

/** The fixes that are scored, in an order that their hashes fix. The rest serve for development. */
const DRAWN = 150;
const MOST_COMMITS = 50_000;

const lotOf = (fix) => createHash("sha256").update(`faultcast ${fix.fix_commit_hash}`).digest("hex");

/** The commits that changed these files under any of their names, with no other file. That saves hours. */
async function stepsOf(reader, graph, paths) {
  const args = ["--literal-pathspecs", "rev-list", graph.at(-1).hash, "--", ...paths];
  const hashes = new Set((await readGit(reader.repository, args)).split("\n"));
  const places = [...graph.keys()].filter((place) => hashes.has(graph[place].hash));
  const steps = (await listCommits(reader, graph, places)).steps.map((step) => ({
    ...step,
    listing: step.listing.map((files) =>
      files.filter(({ before, after }) => paths.has((after ?? before).path)),
    ),
  }));
  const names = new Set([
    ...paths,
    ...steps.flatMap(({ listing }) => listing.flat().flatMap(({ before }) => before?.path ?? [])),
  ]);
  return names.size > paths.size ? stepsOf(reader, graph, names) : steps;
}

/** The hashes that SZZ blames, or why the fix is skipped. */
async function blame({ repo_name, fix_commit_hash: hash, bug_commit_hash: culprits }, clones) {
  const folder = join(clones, repo_name.replace("/", "+"));
  if (!existsSync(folder)) return "no clone";
  const reader = await openReader(folder, { jobs: 1, cache: false });
  for (const commit of [hash, ...culprits])
    if (!(await findRevision(reader.repository, commit))) return "commits not in the clone";
  const graph = await readGraph(reader.repository, hash);
  if (graph.length > MOST_COMMITS) return "too large";
  const [{ listing }] = (await listCommits(reader, graph, [graph.length - 1])).steps;
  const paths = new Set(listing.flat().map(({ before, after }) => (after ?? before).path));
  if (paths.size === 0) return "no file in a language that is read";

  const steps = await stepsOf(reader, graph, paths);
  const outline = { graph, steps, isInTime: () => true };
  const { edges = [] } = await readHistory({ ...reader, countsLines: true }, outline, {
    files: [],
    excluded: [],
  });
  const past = { graph, steps, edges, requests: new Map(), branches: [], prefix: "" };
  for (const commit of traceChanges(past)) {
    if (commit.work.change.hash !== hash) continue;
    // The oracle was made from the culprits that messages name, so those are hidden.
    const change = { ...commit.work.change, isFix: true, culprits: [] };
    const work = { ...commit.work, change, original: change };
    return [...findCulprits(graph, [{ work, writers: writersOf(commit).map(commit.workAt) }]).keys()];
  }
  return [];
}

const { values, positionals } = parseArgs({
  options: { development: { type: "boolean" } },
  allowPositionals: true,
});
const [oracle, clones] = positionals;
const ordered = JSON.parse(readFileSync(oracle, "utf8")).sort((a, b) => (lotOf(a) < lotOf(b) ? -1 : 1));
const scored = [];
const skipped = {};
for (const fix of values.development ? ordered.slice(DRAWN) : ordered.slice(0, DRAWN)) {
  const blamed = await blame(fix, clones);
  if (typeof blamed === "string") skipped[blamed] = (skipped[blamed] ?? 0) + 1;
  else {
    const right = blamed.filter((hash) => fix.bug_commit_hash.includes(hash)).length;
    scored.push({ blamed: blamed.length, named: fix.bug_commit_hash.length, right });
  }
  console.error(fix.repo_name, fix.fix_commit_hash, fix.bug_commit_hash.join(), String(blamed));
}
const [right, blamed, named] = ["right", "blamed", "named"].map((key) =>
  sum(scored.map((each) => each[key])),
);
console.log("Skipped:", skipped);
console.table({
  fixes: scored.length,
  right,
  blamed,
  named,
  precision: right / blamed,
  recall: right / named,
  f1: (2 * right) / (blamed + named),
});
