import { listNames } from "../base/text.js";
import type { ReportFile } from "../mining/coverage/read-reports.js";
import type { RepositoryOptions, RepositoryReader } from "../mining/read-options.js";
import { scoreChange, type ChangeRisk, type Proposal } from "../ranking/change-risk.js";
import { findCompanions } from "../repository/companions.js";
import { readGraph } from "../repository/history/graph.js";
import { readCommits } from "../repository/history/read-commits.js";
import type { Work } from "../repository/work/list-work.js";
import { touchedUnits } from "./changed-units.js";
import { findRange, type Range, type Wanted } from "./find-range.js";
import {
  companionFindings,
  grewFindings,
  NEARLY_ALWAYS,
  rewriteFindings,
  untestedFindings,
} from "./findings.js";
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

/** Null where no code that is read has changed. */
async function riskOf(
  reader: RepositoryReader,
  range: Range,
  { code, compared, files }: ReadChange,
): Promise<ChangeRisk | null> {
  const diffs = [...files.values()].map(({ diff }) => diff);
  if (!diffs.some(({ before, after }) => before.changed + after.changed > 0)) return null;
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

/** Of a scan's notes, those that bear on a change: what the clone lacks, and which choices did nothing. */
function pastNotes({ past, code }: ReadChange, risk: ChangeRisk | null): string[] {
  const lacking = past.notes.filter((note) => /^This (shallow|partial) clone/.test(note));
  return [
    ...(lacking.length > 0 ? lacking : (risk?.notes ?? [])),
    ...(risk?.percentile === null ? ["There is too little history to give a percentile."] : []),
    ...code.notes.filter((note) => !/^--\w+ left out/.test(note)),
  ];
}

export async function reviewChange(
  reader: RepositoryReader,
  reports: readonly ReportFile[],
  options: RepositoryOptions & Wanted,
): Promise<Review> {
  const { repository } = reader;
  const range = await findRange(repository, options);
  const work = await openWork(repository, range);
  const unresolved = range.to === "index" ? work.conflicts : [];
  const listed: Review = {
    kind: "review",
    repository: repository.name,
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
  const { unread, outside } = unaccounted(change, repository.prefix);
  return {
    ...listed,
    ...(risk && {
      score: risk.score,
      reasons: risk.reasons,
      percentile: risk.percentile,
      among: risk.percentile === null ? null : risk.among,
    }),
    units: rankUnits(touched, coverage.untested),
    findings: [
      ...rewriteFindings(risk?.rewrites ?? [], [...change.files.values()]),
      ...companions,
      ...untestedFindings(coverage.untested),
      ...grewFindings(touched, change.code),
    ],
    unread: [...listed.unread, ...unread].sort((a, b) => (a.path < b.path ? -1 : 1)),
    outside,
    notes: [...listed.notes, ...pastNotes(change, risk), ...coverage.notes, ...reader.bugNotes()],
  };
}
