import { groupBy } from "../../base/group.js";
import { count, listNames } from "../../base/text.js";
import { TEST } from "../../repository/code/exclusions.js";
import { commitLink, fileLink } from "../../repository/forge.js";
import type {
  ChangedUnit,
  CommitsResult,
  Finding,
  RankedCommit,
  ReviewResult,
} from "../../review/results.js";
import { number, paragraph, present, rowsOf, tableOf, text, topOf, type Fields } from "../fields.js";
import type { Audience, Block, View } from "../report.js";

/** A terminal shows this many findings of each kind, unless --top says otherwise. */
const FINDINGS_OF_A_KIND = 5;

/** What a change amounts to: "3 files changed (1 test), with 2 functions", or that there is none. */
export function describeExtent({ files, units, unread }: ReviewResult): string {
  if (files === 0) return "Nothing has changed.";
  const tests = unread.filter(({ reason }) => reason === TEST).length;
  const changed = `${count(files, "file")} changed${tests > 0 ? ` (${count(tests, "test")})` : ""}`;
  return `${changed}, with ${units.length > 0 ? count(units.length, "function") : "no function to list"}.`;
}

/** The change's percentile and its reasons, as one sentence. */
export function describeRisk({ score, percentile, among, reasons }: ReviewResult): string | null {
  if (score === null || percentile === null || among === null) return null;
  const others =
    among.kind === "commits"
      ? count(among.count, "recent commit")
      : count(among.count, "merged branch", "merged branches");
  return `Riskier than ${Math.round(percentile)}% of ${others}${reasons.length > 0 ? `: ${reasons.join("; ")}` : ""}.`;
}

/** The changed source files of which no function is listed, as a sentence. */
export function describeUnread({ unread }: ReviewResult): string | null {
  const kinds = groupBy(unread, ({ reason }) => reason).map((alike) => {
    const paths = alike.map(({ path }) => path);
    return `${listNames(paths, 2)} (${alike[0]!.reason})`;
  });
  return unread.length > 0 ? `Changed, with no function listed: ${kinds.join("; ")}.` : null;
}

export function describeOutside({ outside }: ReviewResult): string | null {
  return outside.length > 0 ? `Code outside the functions changed too, in ${listNames(outside, 3)}.` : null;
}

function findingLines({ findings }: ReviewResult, { top, page }: Audience): string[] {
  const most = top ?? (page ? Infinity : FINDINGS_OF_A_KIND);
  const describe = ({ kind, path, line, text: words }: Finding): string =>
    `${kind}${line === null ? "" : ` at ${path}:${line}`}: ${words}`;
  return groupBy(findings, ({ kind }) => kind).flatMap((alike) => [
    ...alike.slice(0, most).map(describe),
    ...(alike.length > most ? [`${alike[0]!.kind}: ${alike.length - most} more, which --top N shows.`] : []),
  ]);
}

const reasonsOf = ({ reasons }: ChangedUnit | RankedCommit): string => reasons.join("; ");

/** Uncommitted lines are on no forge. A deleted unit is shown as it was. */
function linkTo({ forge, base, revision }: ReviewResult, { path, change, line }: ChangedUnit): string | null {
  const commit = change === "deleted" ? base : revision;
  return forge && commit && fileLink(forge, commit, path, [line, line]);
}

function unitsTable(result: ReviewResult, audience: Audience): Block {
  const { shown, more } = topOf(result.units, audience);
  const fields: Fields<ChangedUnit> = [
    number("rank", "#", "count", ({ rank }) => rank),
    text("name", "Function", ({ name }) => name, "tail"),
    {
      ...text("where", "Where", ({ path, line }) => `${path}:${line}`, "below"),
      link: (unit) => linkTo(result, unit),
    },
    text("reasons", "What changed", reasonsOf, "below"),
  ];
  return tableOf(
    { name: "functions", title: "Changed functions, riskiest first", caption: more },
    fields,
    shown,
  );
}

const plainFields = <Item extends object>(keys: readonly (keyof Item & string)[]): Fields<Item> =>
  keys.map((key) => text<Item>(key, key, (item) => item[key] as string | number | null));

export const reviewView: View<ReviewResult> = {
  cut: (result, top) => ({ ...result, units: result.units.slice(0, top) }),

  report(result, audience) {
    const { repository, subject, units, notes } = result;
    // Most changes touch a test, so the subtitle's count is enough.
    const unread = result.unread.filter(({ reason }) => reason !== TEST);
    const closing = present(describeOutside(result), describeRisk(result));
    return {
      title: `Review of ${subject} in ${repository}`,
      subtitle: describeExtent(result),
      findings: present(describeUnread({ ...result, unread }), ...findingLines(result, audience)),
      sections: present(
        units.length > 0 && { title: "The functions", blocks: [unitsTable(result, audience)] },
        closing.length > 0 && { title: "The change as a whole", blocks: closing.map(paragraph) },
      ),
      notes,
    };
  },

  csv({ units }) {
    const keys = [
      "rank",
      "path",
      "name",
      "change",
      "line",
      "startLine",
      "endLine",
      "linesAdded",
      "linesDeleted",
      "complexityBefore",
      "complexity",
      "score",
    ] as const;
    const fields: Fields<ChangedUnit> = [
      ...plainFields<ChangedUnit>(keys),
      text("reasons", "", reasonsOf),
      text("fixes", "", ({ fixes }) => fixes.map(({ hash }) => hash).join(" ")),
    ];
    return rowsOf(fields, units);
  },
};

export const commitsView: View<CommitsResult> = {
  cut: (result, top) => ({ ...result, commits: result.commits.slice(0, top) }),

  report({ repository, forge, range, commits, notes }, audience) {
    const { shown, more } = topOf(commits, audience);
    const fields: Fields<RankedCommit> = [
      number("rank", "#", "count", ({ rank }) => rank),
      {
        ...text("hash", "Commit", ({ hash }) => hash.slice(0, 10)),
        link: ({ hash }) => forge && commitLink(forge, hash),
      },
      text("subject", "Subject", ({ subject }) => subject, "wrap"),
      text("reasons", "Why", reasonsOf, "below"),
    ];
    const table = tableOf(
      { name: "commits", title: "Commits, riskiest first", caption: more },
      fields,
      shown,
    );
    return {
      title: `Review of ${range} in ${repository}`,
      subtitle: `${count(commits.length, "commit")}.`,
      findings: [],
      sections: present(commits.length > 0 && { title: "The commits", blocks: [table] }),
      notes,
    };
  },

  csv: ({ commits }) =>
    rowsOf(
      [
        ...plainFields<RankedCommit>(["rank", "hash", "subject", "linesAdded", "score"]),
        text("reasons", "", reasonsOf),
      ],
      commits,
    ),
};
