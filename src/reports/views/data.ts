import { count } from "../../base/text.js";
import type { DataFamily, DataFetchResult, DataListResult } from "../../tables/fetch-data.js";
import { number, paragraph, rowsOf, tableOf, text, type Fields } from "../fields.js";
import type { Rows, View } from "../report.js";

const FIELDS: Fields<DataFamily> = [
  text("name", "Family", ({ name }) => name),
  number("files", "Files", "count", ({ files }) => files),
  text("fetched", "Fetched", ({ fetched }) => fetched),
  text("description", "What it is", ({ description }) => description, "wrap"),
  text("credit", "Credit", ({ credit }) => credit, "below"),
];

function csv(families: readonly DataFamily[]): Rows {
  const origin = (["repository", "commit", "folder"] as const).map((key) =>
    text<DataFamily>(key, key, (family) => family[key]),
  );
  return rowsOf([...FIELDS, ...origin], families);
}

export const dataListView: View<DataListResult> = {
  report: ({ families, notes }) => ({
    title: "Public defect data",
    subtitle: "Download a family with: faultcast data fetch NAME",
    findings: [],
    sections: [
      { title: "Families", blocks: [tableOf({ name: "families", title: "Families" }, FIELDS, families)] },
    ],
    notes,
  }),
  csv: ({ families }) => csv(families),
};

export const dataFetchView: View<DataFetchResult> = {
  report: ({ name, files, downloaded, description, folder, credit, notes }) => ({
    title: `${name}: ${count(files, "file")}, ${downloaded} downloaded now`,
    subtitle: description,
    findings: [],
    sections: [
      { title: "Where and whose", blocks: [paragraph(`Folder: ${folder}`), paragraph(`Credit: ${credit}`)] },
    ],
    notes,
  }),
  csv: (family) => csv([family]),
};
