import { count } from "../../base/text.js";
import { sum } from "../../math/vector.js";
import type { MinedTable, MineResult } from "../../mining/results.js";
import { number, present, rowsOf, tableOf, text, type Fields } from "../fields.js";
import type { View } from "../report.js";

const ofCommits = (tables: readonly MinedTable[]): boolean => tables[0]?.commits !== undefined;

const fieldsOf = (tables: readonly MinedTable[]): Fields<MinedTable> => [
  text("repository", "Repository", ({ repository }) => repository, "tail"),
  text("date", "Date", ({ date }) => date),
  ofCommits(tables)
    ? number("commits", "Commits", "count", ({ commits }) => commits)
    : number("functions", "Functions", "count", ({ functions }) => functions),
  number(
    "defective",
    ofCommits(tables) ? "Blamed later" : "Fixed later",
    "count",
    ({ defective }) => defective,
  ),
  number("fixes", "Fixes", "count", ({ fixes }) => fixes),
  text("path", "File", ({ path }) => path, "below"),
];

const SKIPPED: Fields<MineResult["skipped"][number]> = [
  text("repository", "Repository", ({ repository }) => repository, "tail"),
  text("reason", "Reason", ({ reason }) => reason, "wrap"),
];

export const mineView: View<MineResult> = {
  report({ tables, skipped, days, notes }) {
    const rows = sum(tables.map(({ commits, functions }) => commits ?? functions));
    const defective = count(sum(tables.map((table) => table.defective)), "was", "were");
    const outcome = ofCommits(tables)
      ? `Of ${count(rows, "commit")}, ${defective} blamed by a later fix. Those of the last ${count(days, "day")} are left out, as their fixes may be yet to come.`
      : `Of ${count(rows, "function")}, ${defective} fixed in the next ${count(days, "day")}.`;
    const blocks = present(
      tables.length > 0 && tableOf({ name: "tables", title: "Written" }, fieldsOf(tables), tables),
      skipped.length > 0 && tableOf({ name: "skipped", title: "Skipped" }, SKIPPED, skipped),
    );
    return {
      title: `Mined ${count(tables.length, "table")}`,
      findings: present(tables.length > 0 && outcome),
      sections: [{ title: "Tables", blocks }],
      notes,
    };
  },
  csv: ({ tables }) =>
    rowsOf<MinedTable>([...fieldsOf(tables), text("revision", "", ({ revision }) => revision)], tables),
};
