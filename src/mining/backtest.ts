import { InputError } from "../base/errors.js";
import { count, listNames } from "../base/text.js";
import { dateOf } from "../repository/commit.js";
import { type Repository } from "../repository/open-repository.js";
import { BASELINES } from "./baselines.js";
import { judgeOrder } from "../measures/effort.js";
import { findInCorpus } from "./corpus.js";
import { checkCount, openReader, type RepositoryOptions } from "./read-options.js";
import type { BacktestResult, OrderResult } from "./results.js";
import { chooseRanker, type ModelOptions, type Ordering, type Risks } from "./risk.js";
import { DEFAULT_DAYS, MAX_DAYS } from "./dates.js";
import { countFixes, takeSamples, type Sample } from "./sample.js";
import { totalsOf, wordingNotes } from "./snapshot.js";

export type BacktestOptions = RepositoryOptions &
  ModelOptions & {
    /** The current folder unless given. */
    readonly repo?: string;
    /** How long after the ranked commit fixes are counted. Without `rev`, also how far back from HEAD it lies. */
    readonly days?: number;
  };

/** With fewer, the 95% interval of a share is wider than ±18 points, which is more than the orders differ. */
const ENOUGH_FIXES = 30;

/** @internal */
export function judgeModel({ functions, laterFixes }: Sample, risks: Ordering): OrderResult {
  const lines = functions.map((unit) => unit.lines);
  return judgeOrder(
    "model",
    risks.values.map((risk, i) => risks.priority(risk, lines[i]!)),
    lines,
    laterFixes,
  );
}

/** @internal */
export function judgeBaselines({ functions, laterFixes }: Sample): OrderResult[] {
  const lines = functions.map((unit) => unit.lines);
  return Object.entries(BASELINES).map(([order, score]) =>
    judgeOrder(order, functions.map(score), lines, laterFixes),
  );
}

async function familiarityNotes(repository: Repository, { tables }: Risks): Promise<string[]> {
  const warning = "so the model has seen it and the result may flatter it.";
  const twin = tables === null && (await findInCorpus(repository, "HEAD"));
  if (twin) return [`This repository is in the corpus (${twin.url}), ${warning}`];
  const own = tables?.filter((table) => table.slice(0, -"-YYYY-MM-DD".length) === repository.name) ?? [];
  return own.length > 0 ? [`This repository is among the sources (${listNames(own)}), ${warning}`] : [];
}

/** Ranks a repository as it once stood, and counts how many of the fixes since then the ranking pointed at. */
export async function backtest(options: BacktestOptions = {}): Promise<BacktestResult> {
  const { repo = ".", rev, days = DEFAULT_DAYS } = options;
  checkCount("days", days, MAX_DAYS);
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
  const notes = [...sample.notes, ...risks.notes, ...wordingNotes(sample, options)];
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
    notes,
  };
}
