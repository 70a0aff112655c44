import { count } from "../../base/text.js";
import { sum } from "../../math/vector.js";
import type { MinedTable, MineResult } from "../../mining/results.js";
import { number, present, rowsOf, tableOf, text, type Fields } from "../fields.js";
import type { View } from "../report.js";

const FIELDS: Fields<MinedTable> = [
  text("repository", "Repository", ({ repository }) => repository, "tail"),
  text("date", "Date", ({ date }) => date),
  number("functions", "Functions", "count", ({ functions }) => functions),
  number("defective", "Fixed later", "count", ({ defective }) => defective),
  number("fixes", "Fixes", "count", ({ fixes }) => fixes),
  text("path", "File", ({ path }) => path, "below"),
];

const SKIPPED: Fields<MineResult["skipped"][number]> = [
  text("repository", "Repository", ({ repository }) => repository, "tail"),
  text("reason", "Reason", ({ reason }) => reason, "wrap"),
];

export const mineView: View<MineResult> = {
  report({ tables, skipped, days, notes }) {
    const functions = count(sum(tables.map((table) => table.functions)), "function");
    const defective = count(sum(tables.map((table) => table.defective)), "was", "were");
    const blocks = present(
      tables.length > 0 && tableOf({ name: "tables", title: "Written" }, FIELDS, tables),
      skipped.length > 0 && tableOf({ name: "skipped", title: "Skipped" }, SKIPPED, skipped),
    );
    return {
      title: `Mined ${count(tables.length, "table")}`,
      findings: present(
        tables.length > 0 && `Of ${functions}, ${defective} fixed in the next ${count(days, "day")}.`,
      ),
      sections: [{ title: "Tables", blocks }],
      notes,
    };
  },
  csv: ({ tables }) =>
    rowsOf<MinedTable>([...FIELDS, text("revision", "", ({ revision }) => revision)], tables),
};
