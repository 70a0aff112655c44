import { InputError } from "../base/errors.js";
import type { Given, Options, Settled } from "../base/options/option.js";
import { count, listNames } from "../base/text.js";
import { bugIdsOf, openReader, REPOSITORY_OPTIONS } from "../mining/read-options.js";
import { countFixes, takeSamples, type Sample } from "../mining/sample.js";
import { totalsOf, wordingNotes } from "../mining/snapshot.js";
import { findInCorpus } from "../ranking/corpus.js";
import { judgeBaselines, judgeModel } from "../ranking/judge-sample.js";
import type { BacktestResult } from "../ranking/results.js";
import { chooseRanker, type Risks } from "../ranking/risk.js";
import { dateOf } from "../repository/commit.js";
import { requireRevision, type Repository } from "../repository/open-repository.js";
import { defineOperation } from "./operation.js";
import { OUTPUT_OPTIONS } from "./output-options.js";
import { EARLIER_OPTIONS, MODEL_OPTIONS, REPO } from "./repository-options.js";

const OPTIONS = {
  repo: REPO,
  ...EARLIER_OPTIONS,
  ...MODEL_OPTIONS,
  ...REPOSITORY_OPTIONS,
  ...OUTPUT_OPTIONS,
} as const satisfies Options;

export type BacktestOptions = Given<typeof OPTIONS>;

/** With fewer, the 95% interval of a share is wider than ±18 points, which is more than the orders differ. */
const ENOUGH_FIXES = 30;

async function familiarityNotes(repository: Repository, { tables }: Risks): Promise<string[]> {
  const warning = "so the model has seen it and the result may flatter it.";
  const twin =
    tables === null && (await findInCorpus(repository, (await requireRevision(repository, "HEAD")).hash));
  if (twin) return [`This repository is in the corpus (${twin.url}), ${warning}`];
  const own =
    tables?.filter((table) => table.slice(0, -"-YYYY-MM-DD".length) === repository.folderName) ?? [];
  return own.length > 0 ? [`This repository is among the sources (${listNames(own)}), ${warning}`] : [];
}

async function backtest(settled: Settled<typeof OPTIONS>): Promise<BacktestResult> {
  const options = { ...settled, bugIds: await bugIdsOf(settled) };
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
  if (fixes < ENOUGH_FIXES) {
    notes.push(
      `Too few fixes to tell the orders apart: ${count(fixes, "fix", "fixes")}, where it takes about ${ENOUGH_FIXES}. ` +
        "Try a larger --days.",
    );
  }
  notes.push(...(await familiarityNotes(repository, risks)));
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
    orders: [judgeModel(sample, risks), ...judgeBaselines(sample)],
    excluded: sample.excluded,
    notes,
  };
}

export const operation = defineOperation({
  options: OPTIONS,
  examples: ["faultcast backtest", "faultcast backtest ../shop --rev v2.0 --days 180 --out backtest.html"],
  run: backtest,
});
