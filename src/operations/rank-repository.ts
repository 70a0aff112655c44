import type { Settled } from "../base/options/option.js";
import { text } from "../base/options/types.js";
import { DECISION_OPTIONS } from "../methods/method-options.js";
import { applyCoverage } from "../mining/coverage/apply-coverage.js";
import { readReports } from "../mining/coverage/read-reports.js";
import { evidenceNotes, measureSubject, type Subject } from "../mining/measure-subject.js";
import { bugIdsOf, REPOSITORY_OPTIONS } from "../mining/read-options.js";
import type { Ranked } from "../ranking/list-units.js";
import { reasonerOf } from "../ranking/reasons.js";
import type { Scanned } from "../ranking/results.js";
import { chooseRanker } from "../ranking/risk.js";
import { dateOf } from "../repository/commit.js";
import { findForge } from "../repository/remotes.js";
import { COVERAGE, MODEL_OPTIONS } from "./repository-options.js";

/** What `scan` and `explain` share, so that the one explains the other's ranks. */
export const RANKING_OPTIONS = {
  rev: { type: text("rev"), help: "the commit to read (default: HEAD)" },
  budget: {
    ...DECISION_OPTIONS.budget,
    help: "order by risk per line, and mark what fits in a share of the lines, such as 20%",
  },
  coverage: COVERAGE,
  ...MODEL_OPTIONS,
  ...REPOSITORY_OPTIONS,
} as const;

export async function rankRepository(
  settled: Settled<typeof RANKING_OPTIONS> & { readonly repo: string; readonly since?: string | undefined },
): Promise<{ subject: Subject; ranked: Ranked; about: Scanned }> {
  const options = { ...settled, bugIds: await bugIdsOf(settled) };
  const rank = await chooseRanker(options);
  const reports = await readReports(options.coverage);
  const subject = await measureSubject(options);
  const { name, repository, snapshot } = subject;
  const { functions, revision } = snapshot;
  const [forge, risks] = await Promise.all([
    repository && findForge(repository),
    rank(snapshot, name, repository),
  ]);
  const covered = await applyCoverage(reports, snapshot, repository, options.repo);
  const priority = options.budget === undefined ? risks.prominence : risks.priority;
  const reasoner = reasonerOf(functions, risks.pulls(), priority);
  return {
    subject,
    ranked: {
      functions,
      risks: risks.values,
      priority,
      budget: options.budget,
      reasoner,
      tested: covered?.tested,
    },
    about: {
      unread: snapshot.unread,
      repository: name,
      forge,
      revision: revision?.hash ?? null,
      date: revision && dateOf(revision.time),
      method: risks.method,
      model: risks.model,
      budget: options.budget ?? null,
      notes: [
        ...subject.notes,
        ...snapshot.notes,
        ...risks.notes,
        ...(covered?.notes ?? []),
        ...evidenceNotes(snapshot, options),
      ],
    },
  };
}
