import { listNames } from "../base/text.js";
import type { ReportFile } from "../mining/coverage/read-reports.js";
import type { RepositoryOptions, RepositoryReader } from "../mining/read-options.js";
import { gapNotes } from "../mining/snapshot.js";
import { scoreChange, type ChangeRisk, type Proposal } from "../ranking/change-risk.js";
import { findCompanions } from "../repository/companions.js";
import { readGraph } from "../repository/history/graph.js";
import { readCommits } from "../repository/history/read-commits.js";
import { findForge } from "../repository/remotes.js";
import type { Work } from "../repository/change/list-work.js";
import { touchedUnits } from "./changed-units.js";
import { findRange, type Range, type Wanted } from "./find-range.js";
import {
  companionFindings,
  grewFindings,
  NEARLY_ALWAYS,
  rewriteFindings,
  untestedFindings,
} from "./findings.js";
import { choicesMade, isDismissed } from "./left-out.js";
import { rankUnits } from "./rank-units.js";
import { openWork, readChange, type ReadChange } from "./read-change.js";
import type { Finding, ReviewResult } from "./results.js";
import { isAnySource, unaccounted } from "./unread.js";
import { findUntested } from "./untested.js";

export type Review = Omit<ReviewResult, "failures">;

/** The files that nearly always change with the edited ones, and did not. */
async function missingCompanions(
  reader: RepositoryReader,
  { base }: Range,
  { files }: Work,
): Promise<Finding[]> {
  const edited = new Map(
    files.flatMap(({ before, after, hunks }) =>
      before && after?.path.startsWith(reader.repository.prefix) && hunks?.length !== 0
        ? [
            [
              before.path,
              {
                path: after.path,
                line: Math.max(hunks?.find((hunk) => hunk[3] > 0)?.[2] ?? hunks?.[0]![2] ?? 1, 1),
              },
            ],
          ]
        : [],
    ),
  );
  if (base === null || edited.size === 0) return [];
  const changed = new Set(files.flatMap(({ before, after }) => [before?.path, after?.path]));
  const graph = await readGraph(reader.repository, base);
  const companions = await findCompanions(reader, graph, [...edited.keys()], NEARLY_ALWAYS);
  return companionFindings(
    companions.filter(({ path }) => !changed.has(path)),
    (path) => edited.get(path)!,
  );
}

/** What a commit's message says. Other changes have none, and a merge's is about its branch. */
async function messageOf(reader: RepositoryReader, { revision, kind }: Range): Promise<Proposal["message"]> {
  if (!revision || kind !== "commit") return null;
  const described = await readCommits(
    reader.repository,
    [{ ...revision, parents: [], brought: 0 }],
    [0],
    reader,
  );
  return described.get(0)!.change;
}

async function riskOf(
  reader: RepositoryReader,
  range: Range,
  { code, compared, files }: ReadChange,
): Promise<ChangeRisk> {
  const diffs = [...files.values()].map(({ diff }) => diff);
  const { base, kind } = range;
  return scoreChange(reader, code, {
    base,
    kind,
    files: compared.files,
    diffs,
    message: await messageOf(reader, range),
  });
}

function conflictNotes({ to }: Range, { conflicts }: Work): string[] {
  const how = to === "index" ? "not read" : "read as if the incoming side were taken";
  return conflicts.length > 0 ? [`The unresolved conflicts in ${listNames(conflicts, 3)} were ${how}.`] : [];
}

/** A change to tests, comments or documents alone has no score. */
const changesCode = ({ files }: ReadChange): boolean =>
  [...files.values()].some(({ diff }) => diff.before.changed + diff.after.changed > 0);

/** What the clone lacks, what was dismissed in the changed files, and which choices did nothing. */
function readingNotes(change: ReadChange, risk: ChangeRisk): string[] {
  const lacking = gapNotes(change.past.past);
  return [
    ...(lacking.length > 0 ? lacking : risk.notes),
    ...(risk.percentile === null && changesCode(change)
      ? ["There is too little history to give a percentile."]
      : []),
    ...choicesMade(change),
  ];
}

export async function reviewChange(
  reader: RepositoryReader,
  reports: readonly ReportFile[],
  options: RepositoryOptions & Wanted,
): Promise<Review> {
  const { repository } = reader;
  const range = await findRange(repository, options);
  const [work, forge] = await Promise.all([openWork(repository, range), findForge(repository)]);
  const unresolved = range.to === "index" ? work.conflicts : [];
  const listed: Review = {
    kind: "review",
    repository: repository.name,
    forge,
    subject: range.subject,
    base: range.base,
    revision: range.revision?.hash ?? null,
    files: work.files.length + unresolved.length,
    score: null,
    reasons: [],
    percentile: null,
    among: null,
    units: [],
    findings: [],
    unread: unresolved.filter(isAnySource).map((path) => ({ path, reason: "unresolved conflict" })),
    outside: [],
    notes: conflictNotes(range, work),
  };
  if (work.files.length === 0) return listed;

  const [change, companions] = await Promise.all([
    readChange(reader, range, work, options),
    missingCompanions(reader, range, work),
  ]);
  const risk = await riskOf(reader, range, change);
  const touched = touchedUnits(change);
  const coverage = await findUntested(reports, change, touched, repository.prefix);
  const { unread, outside } = unaccounted(change, touched, repository.prefix);
  const files = [...change.files.values()];
  const rewrites = risk.rewrites.filter(
    ({ file, oldLine }) => !isDismissed(change, files[file]!.before!.path, oldLine),
  );
  return {
    ...listed,
    ...(changesCode(change) && { score: risk.score, reasons: risk.reasons }),
    percentile: risk.percentile,
    among: risk.percentile === null ? null : risk.among,
    units: rankUnits(touched, coverage.untested),
    findings: [
      ...rewriteFindings(rewrites, files),
      ...companions,
      ...untestedFindings(coverage.untested),
      ...grewFindings(touched, change.code),
    ],
    unread: [...listed.unread, ...unread].sort((a, b) => (a.path < b.path ? -1 : 1)),
    outside,
    notes: [...listed.notes, ...readingNotes(change, risk), ...coverage.notes, ...reader.bugNotes()],
  };
}
