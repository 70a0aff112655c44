// Which lines of which commits were later fixed. `git blame` says so, which keeps the labels apart from the review's own tracing.
import { exclusionsByPath } from "../../src/repository/code/exclusions.js";
import { isSourcePath } from "../../src/repository/code/languages.js";
import { orNull, readGit } from "../../src/repository/git.js";
import { readCommits } from "../../src/repository/history/read-commits.js";
import { MOST_FILES } from "../../src/repository/history/steps.js";
import { listWork } from "../../src/repository/change/list-work.js";

const NO_CODE = /^\s*($|\/\/|\/?\*|#(\s|$)|[\])};,]+\s*$)/;

export const isOwnSource = (path) => isSourcePath(path) && exclusionsByPath(path).length === 0;

/** Where each line of code that a fix replaces was written. */
async function originsOf(repository, from, commit, boundary) {
  const { files } = await listWork(repository, { from, to: { commit } });
  const own = files.filter(({ before, hunks }) => before && hunks && isOwnSource(before.path));
  const origins = [];
  for (const { before, hunks } of own.length > MOST_FILES ? [] : own) {
    const ranges = hunks.filter(([, count]) => count > 0).map(([start, count]) => `-L${start},+${count}`);
    if (ranges.length === 0) continue;
    const blame = ["blame", "-w", "--line-porcelain", ...ranges, `${boundary}..${from}`, "--", before.path];
    // Git refuses a fix whose parent lies behind the boundary.
    const records = ((await readGit(repository, blame).catch(orNull)) ?? "").matchAll(
      /^(\w{40,}) (\d+) [^]*?^filename (.*)\n\t(.*)/gm,
    );
    for (const [, hash, line, path, text] of records)
      if (!NO_CODE.test(text)) origins.push({ hash, path, line: Number(line) });
  }
  return origins;
}

/** R-SZZ: each fix among these places blames the latest writer of its lines. Gives each culprit's fixed lines. */
export async function fixedLines(reader, graph, places) {
  const placeOf = new Map(graph.map(({ hash }, place) => [hash, place]));
  const boundary = graph[graph[places[0]].parents[0]].hash;
  const fixed = new Map();
  for (const [place, { change }] of await readCommits(reader.repository, graph, places, reader)) {
    if (!change.isFix) continue;
    const origins = await originsOf(
      reader.repository,
      graph[graph[place].parents[0]].hash,
      change.hash,
      boundary,
    );
    const culprit = graph[Math.max(...origins.map(({ hash }) => placeOf.get(hash)))]?.hash;
    if (!culprit || culprit === boundary) continue;
    fixed.set(culprit, [...(fixed.get(culprit) ?? []), ...origins.filter(({ hash }) => hash === culprit)]);
  }
  return fixed;
}
