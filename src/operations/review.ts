import { InputError } from "../base/errors.js";
import { flagOf, type Given, type Options, type Settled } from "../base/options/option.js";
import { choice, number, oneOrMore, splitAtCommas, text, toggle } from "../base/options/types.js";
import { readReports } from "../mining/coverage/read-reports.js";
import { bugIdsOf, readerOf, REPOSITORY_OPTIONS } from "../mining/read-options.js";
import { openRepository } from "../repository/open-repository.js";
import { withChecks } from "../review/checks.js";
import { FINDING_KINDS, type CommitsResult, type ReviewResult } from "../review/results.js";
import { reviewChange } from "../review/review-change.js";
import { reviewCommits } from "../review/review-commits.js";
import { defineOperation } from "./operation.js";
import { RANKING_OUTPUT_OPTIONS, refuseRemarks, REMARK_FORMAT } from "./output-options.js";
import { COVERAGE, REPO } from "./repository-options.js";

const OPTIONS = {
  repo: REPO,
  staged: { type: toggle, help: "review what is staged, not all uncommitted work" },
  since: { type: text("ref"), help: "review everything since the branch left this one" },
  rev: { type: text("rev"), help: "review this one commit; with --since, stop at it" },
  commits: { type: text("range"), help: "rank each commit of a range, such as v1.2..main" },
  coverage: {
    ...COVERAGE,
    help: "an LCOV, Cobertura, JaCoCo or Go report: find changed lines that never ran; may be repeated",
  },
  failAbove: {
    type: number("percentile", "a percentile from 0 to 100", (value) => value >= 0 && value <= 100, {
      type: "number",
      minimum: 0,
      maximum: 100,
    }),
    help: "exit with 3 if the change's percentile is above this",
  },
  failOn: {
    type: {
      ...oneOrMore(choice("kind", FINDING_KINDS)),
      parse: (word) => (word.includes(",") ? splitAtCommas(word) : word),
    },
    help: `exit with 3 on a finding of this kind: ${FINDING_KINDS.join(", ")}; may be repeated`,
  },
  ...REPOSITORY_OPTIONS,
  ...RANKING_OUTPUT_OPTIONS,
  format: REMARK_FORMAT,
} as const satisfies Options;

export type ReviewOptions = Given<typeof OPTIONS>;

const ONE_CHANGE = ["staged", "since", "rev", "failAbove", "failOn"] as const;

async function review(settled: Settled<typeof OPTIONS>): Promise<ReviewResult | CommitsResult> {
  const options = { ...settled, bugIds: await bugIdsOf(settled) };
  const { repo, signal, coverage, failOn, commits } = options;
  const clash =
    commits !== undefined && ONE_CHANGE.find((key) => options[key] !== undefined && options[key] !== false);
  if (clash)
    throw new InputError(
      `${flagOf(clash, OPTIONS[clash])} is for one change, so it cannot go with --commits.`,
    );
  if (commits !== undefined) refuseRemarks(options.format, "--commits");
  if ([failOn].flat().includes("untested") && [coverage ?? []].flat().length === 0)
    throw new InputError("--fail-on untested needs --coverage.");
  const repository = await openRepository(repo, signal);
  if (!repository) throw new InputError(`${repo} is not a git repository, so it has no change to review.`);
  const reader = readerOf(repository, options);
  const result =
    commits !== undefined
      ? await reviewCommits(reader, commits, options)
      : withChecks(await reviewChange(reader, await readReports(coverage), options), options);
  await reader.cache.save();
  return result;
}

export const operation = defineOperation({
  options: OPTIONS,
  examples: [
    "faultcast review",
    "faultcast review --staged --fail-on missing-companion",
    "faultcast review --since origin/main --coverage coverage/lcov.info",
    "faultcast review --commits v1.2..main",
  ],
  run: review,
  failures: (result) => (result.kind === "review" ? result.failures : []),
});
