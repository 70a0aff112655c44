import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { changesCode, labelCommits } from "../../src/mining/changes/commit-table.js";
import { DEFAULT_DAYS } from "../../src/mining/dates.js";
import { openReader } from "../../src/mining/read-options.js";
import { YEAR } from "../../src/repository/commit.js";

const YEARS = 3;

/** A repository's commits of three years, a year before the manifest's commit. With `tables`, they are mined only once. */
export async function mineClone({ name, commit }, { clones, tables, jobs }) {
  const kept = tables && join(tables, `${name}-${commit}.json`);
  if (kept && existsSync(kept)) return JSON.parse(readFileSync(kept, "utf8"));
  const reader = await openReader(join(clones, name), { jobs, cache: false }, name);
  const period = { days: DEFAULT_DAYS, span: YEARS * YEAR, head: commit };
  const commits = (await labelCommits(reader, period, { jobs })).commits
    .filter(changesCode)
    .map(({ features, fixes }) => ({ features, fixes: fixes.map(({ hash }) => hash) }));
  console.error(`${name}: ${commits.length} commits`);
  if (kept) {
    mkdirSync(tables, { recursive: true });
    writeFileSync(kept, JSON.stringify(commits));
  }
  return commits;
}
