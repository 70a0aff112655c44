import { InputError } from "../base/errors.js";
import type { Given, Options, Settled } from "../base/options/option.js";
import { listNames } from "../base/text.js";
import { bugIdsOf, openReader, REPOSITORY_OPTIONS } from "../mining/read-options.js";
import { countFixes, takeSamples, type Sample } from "../mining/sample.js";
import { totalsOf, wordingNotes } from "../mining/snapshot.js";
import { backtestCommits } from "../ranking/backtest-commits.js";
import { findInCorpus } from "../ranking/corpus.js";
import type { CommitBacktestResult } from "../ranking/judge-commits.js";
import { judgeBaselines, judgeOrdering } from "../ranking/judge-sample.js";
import type { BacktestResult } from "../ranking/results.js";
import { chooseRanker, type Risks } from "../ranking/risk.js";
import { ENOUGH_FIXES, judgeTrust } from "../ranking/verdict.js";
import { dateOf } from "../repository/commit.js";
import { requireRevision, type Repository } from "../repository/open-repository.js";
import { defineOperation } from "./operation.js";
import { OUTPUT_OPTIONS } from "./output-options.js";
import { EARLIER_OPTIONS, MODEL_OPTIONS, REPO, UNIT } from "./repository-options.js";

const OPTIONS = {
  repo: REPO,
  unit: UNIT,
  ...EARLIER_OPTIONS,
  ...MODEL_OPTIONS,
  ...REPOSITORY_OPTIONS,
  ...OUTPUT_OPTIONS,
} as const satisfies Options;

export type BacktestOptions = Given<typeof OPTIONS>;

async function familiarityNotes(repository: Repository, { tables }: Risks): Promise<string[]> {
  const warning = "so the model has seen it and the result may flatter it.";
  const twin =
    tables === null && (await findInCorpus(repository, (await requireRevision(repository, "HEAD")).hash));
  if (twin) return [`This repository is in the corpus (${twin.url}), ${warning}`];
  const own =
    tables?.filter((table) => table.slice(0, -"-YYYY-MM-DD".length) === repository.folderName) ?? [];
  return own.length > 0 ? [`This repository is among the sources (${listNames(own)}), ${warning}`] : [];
}

async function backtest(settled: Settled<typeof OPTIONS>): Promise<BacktestResult | CommitBacktestResult> {
  const options = { ...settled, bugIds: await bugIdsOf(settled) };
  if (options.unit === "commit") return backtestCommits(options);
  const { repo, rev, days } = options;
  const rank = await chooseRanker(options);
  const reader = await openReader(repo, options);
  const { repository } = reader;
  const sample: Sample = (await takeSamples(reader, { rev, days, snapshots: 1 }, options).next()).value;
  await reader.cache.save();
  const date = dateOf(sample.revision.time);
  if (sample.functions.length === 0)
    throw new InputError(`${repository.name} had no functions to rank on ${date}.`);

  const risks = await rank(sample, repository.name, repository);
  const fixes = countFixes(sample);
  const notes = [...sample.notes, ...risks.notes, ...wordingNotes(sample, options), ...reader.bugNotes()];
  const familiarity = await familiarityNotes(repository, risks);
  const orders = [judgeOrdering("model", sample, risks), ...judgeBaselines(sample)];
  return {
    kind: "backtest",
    repository: repository.name,
    revision: sample.revision.hash,
    date,
    days,
    until: dateOf(sample.until),
    method: risks.method,
    model: risks.model,
    measured: totalsOf(sample),
    fixes,
    touches: sample.laterFixes.flat().length,
    conclusive: fixes >= ENOUGH_FIXES,
    verdict: judgeTrust(orders, fixes, familiarity.length > 0),
    orders,
    excluded: sample.excluded,
    notes: [...notes, ...familiarity],
  };
}

export const operation = defineOperation({
  options: OPTIONS,
  examples: [
    "faultcast backtest",
    "faultcast backtest ../shop --rev v2.0 --days 180 --out backtest.html",
    "faultcast backtest --unit commit",
  ],
  run: backtest,
});
