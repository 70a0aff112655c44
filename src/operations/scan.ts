import type { Given, Options, Settled } from "../base/options/option.js";
import { choice, text } from "../base/options/types.js";
import { applyCoverage } from "../mining/coverage/apply-coverage.js";
import { readReports } from "../mining/coverage/read-reports.js";
import { evidenceNotes, measureSubject } from "../mining/measure-subject.js";
import { bugIdsOf, REPOSITORY_OPTIONS } from "../mining/read-options.js";
import { totalsOf } from "../mining/snapshot.js";
import { listUnits } from "../ranking/list-units.js";
import type { ScanResult } from "../ranking/results.js";
import { chooseRanker } from "../ranking/risk.js";
import { dateOf } from "../repository/commit.js";
import { findForge } from "../repository/remotes.js";
import { defineOperation } from "./operation.js";
import { formatOption, FORMATS, RANKING_OUTPUT_OPTIONS } from "./output-options.js";
import { COVERAGE, MODEL_OPTIONS, REPO } from "./repository-options.js";

const OPTIONS = {
  repo: REPO,
  rev: { type: text("rev"), help: "the commit to read (default: HEAD)" },
  unit: { type: choice("unit", ["function", "file"]), help: "what to list", default: "function" },
  since: { type: text("ref"), help: "list only what was changed since leaving this branch" },
  coverage: COVERAGE,
  ...MODEL_OPTIONS,
  ...REPOSITORY_OPTIONS,
  ...RANKING_OUTPUT_OPTIONS,
  format: formatOption([...FORMATS, "sarif"]),
} as const satisfies Options;

export type ScanOptions = Given<typeof OPTIONS>;

async function scan(settled: Settled<typeof OPTIONS>): Promise<ScanResult> {
  const options = { ...settled, bugIds: await bugIdsOf(settled) };
  const { unit, since = null } = options;
  const rank = await chooseRanker(options);
  const reports = await readReports(options.coverage);
  const { name, repository, snapshot, kept, notes } = await measureSubject(options);
  const risks = await rank(snapshot, name, repository);
  const covered = await applyCoverage(reports, snapshot, repository, options.repo);
  return {
    kind: "scan",
    unread: snapshot.unread,
    repository: name,
    forge: repository && (await findForge(repository)),
    revision: snapshot.revision?.hash ?? null,
    date: snapshot.revision && dateOf(snapshot.revision.time),
    method: risks.method,
    model: risks.model,
    unit,
    since,
    measured: totalsOf(snapshot),
    notes: [
      ...notes,
      ...snapshot.notes,
      ...risks.notes,
      ...(covered?.notes ?? []),
      ...evidenceNotes(snapshot, options),
    ],
    excluded: snapshot.excluded,
    units: listUnits(snapshot.functions, risks, { unit, kept, tested: covered?.tested }),
  };
}

export const operation = defineOperation({
  options: OPTIONS,
  examples: [
    "faultcast scan",
    "faultcast scan ../shop --coverage coverage/lcov.info --out risks.html",
    "faultcast scan --since origin/main --top 10 --out faultcast.sarif",
  ],
  run: scan,
});
