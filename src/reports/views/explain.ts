import { count, groupDigits } from "../../base/text.js";
import type { Author, Period } from "../../ranking/activity.js";
import type { Driver } from "../../ranking/reasons.js";
import type { ExplainResult, FixCommit, RankedUnit } from "../../ranking/results.js";
import type { Companion } from "../../repository/companions.js";
import { commitLink, fileLink } from "../../repository/forge.js";
import { number, paragraph, present, rowsOf, tableOf, text, type Fields } from "../fields.js";
import type { Block, View } from "../report.js";
import { unitLink } from "../unit-link.js";

const LONGEST_BAR = 30;

/** A pull is a difference in log-odds. */
function effectOf({ pull }: Driver): string {
  const size = Math.abs(pull);
  if (size < 0.1) return "hardly matters";
  return `${pull > 0 ? "raises" : "lowers"} it${size >= 0.7 ? " a lot" : size < 0.3 ? " a little" : ""}`;
}

const DRIVERS: Fields<Driver> = [
  text("reason", "What the model reads", ({ reason }) => reason, "wrap"),
  text("effect", "Its risk", effectOf),
  number("pull", "Pull", "difference", ({ pull }) => pull),
];

const functionFields = (result: ExplainResult): Fields<RankedUnit> => [
  number("rank", "#", "count", ({ rank }) => rank),
  text("name", "Function", ({ name }) => name, "tail"),
  {
    ...text("where", "Where", ({ path, startLine }) => `${path}:${startLine}`, "below"),
    link: (ranked) => unitLink({ ...result, unit: "function" }, ranked),
  },
  text("reasons", "Why", ({ reasons }) => reasons.join("; "), "below"),
];

const fixFields = ({ forge }: ExplainResult): Fields<FixCommit> => [
  text("date", "Date", ({ date }) => date),
  {
    ...text("hash", "Commit", ({ hash }) => hash.slice(0, 10)),
    link: ({ hash }) => forge && commitLink(forge, hash),
  },
  text("subject", "Subject", ({ subject }) => subject, "wrap"),
];

const companionFields = ({ forge, revision }: ExplainResult): Fields<Companion> => [
  {
    ...text("path", "File", ({ path }) => path, "tail"),
    link: ({ path }) => forge && revision && fileLink(forge, revision, path),
  },
  text("together", "Changed too", ({ together, commits }) => `in ${together} of ${count(commits, "commit")}`),
];

const AUTHORS: Fields<Author> = [
  text("name", "Author", ({ name }) => name),
  number("edits", "Edits", "count", ({ edits }) => edits),
  text("latest", "Latest", ({ latest }) => latest),
];

function activityFields(periods: readonly Period[]): Fields<Period> {
  const scale = Math.min(1, LONGEST_BAR / Math.max(...periods.map(({ edits }) => edits)));
  const bar = ({ edits, fixes }: Period): string =>
    "█".repeat(Math.ceil(scale * fixes)).padEnd(Math.ceil(scale * edits), "░");
  return [
    text("quarter", "Quarter", ({ quarter }) => quarter),
    number("edits", "Edits", "count", ({ edits }) => edits),
    number("fixes", "Fixes", "count", ({ fixes }) => fixes),
    text("bar", "", bar),
  ];
}

function tableIfAny<Item>(
  about: Parameters<typeof tableOf>[0],
  fields: Fields<Item>,
  items: readonly Item[],
): Block[] {
  return items.length > 0 ? [tableOf(about, fields, items)] : [];
}

function historyOf(result: ExplainResult): Block[] {
  const { fixes, activity, companions, authors, unit } = result;
  const isEdited = activity.some(({ edits }) => edits > 0);
  return [
    ...tableIfAny({ name: "fixes", title: "Its fixes in two years" }, fixFields(result), fixes),
    ...(isEdited
      ? [tableOf({ name: "activity", title: "Edits over time" }, activityFields(activity), activity)]
      : []),
    ...(!isEdited && activity.length > 0 ? [paragraph("No edit or fix has touched it in two years.")] : []),
    ...tableIfAny(
      { name: "companions", title: `Files that change with ${unit === "file" ? "it" : "its file"}` },
      companionFields(result),
      companions,
    ),
    ...tableIfAny(
      {
        name: "authors",
        title: `Who knows ${isEdited ? "it" : "its file"} best`,
        caption: "Authors never enter a score.",
      },
      AUTHORS,
      authors,
    ),
  ];
}

export const explainView: View<ExplainResult> = {
  report(result) {
    const { unit, path, name, startLine, endLine, rank, among, reasons, revision, date, drivers, functions } =
      result;
    const history = historyOf(result);
    const caption =
      "A pull is what the model adds to the score for it, beside this repository's average function.";
    return {
      title: unit === "function" ? `${name} (${path}:${startLine}-${endLine})` : path,
      subtitle: present(result.repository, revision && `commit ${revision.slice(0, 10)} of ${date}`).join(
        " · ",
      ),
      findings: present(
        result.unread.note,
        `It is number ${groupDigits(rank)} of ${count(among, unit)}: ${reasons.join("; ")}.`,
      ),
      sections: present(
        {
          title: "The rank",
          blocks: [
            ...tableIfAny({ name: "drivers", title: "What drives its rank", caption }, DRIVERS, drivers),
            ...tableIfAny(
              { name: "functions", title: "Its riskiest functions" },
              functionFields(result),
              functions,
            ),
          ],
        },
        history.length > 0 && { title: "The history", blocks: history },
        { title: "How it was made", blocks: [paragraph(result.model)] },
      ),
    };
  },
  csv: ({ fixes }) =>
    rowsOf(
      (["hash", "date", "subject"] as const).map((key) => text<FixCommit>(key, key, (fix) => fix[key])),
      fixes,
    ),
};
