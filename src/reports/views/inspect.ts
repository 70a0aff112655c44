import { count, groupDigits, listNames } from "../../base/text.js";
import type {
  InspectedColumn,
  InspectedFile,
  InspectResult,
  SourceDistance,
} from "../../tables/inspect-result.js";
import { sum } from "../../math/vector.js";
import { showNumber } from "../cells.js";
import { number, present, rowsOf, tableOf, text, topOf, type Fields } from "../fields.js";
import type { Audience, Section, ReportTable, View } from "../report.js";

const FILE: Fields<InspectedFile> = [
  text("name", "File", ({ name }) => name, "tail"),
  text("project", "Project", ({ project }) => project, "tail"),
  number("rows", "Rows", "count", ({ rows }) => rows),
  number("metrics", "Metrics", "count", ({ metrics }) => metrics),
  number("defective", "Defective", "count", ({ defective }) => defective),
  number("defectRate", "Rate", "share", ({ defectRate }) => defectRate),
  number("missingCells", "Missing cells", "count", ({ missingCells }) => missingCells),
  number("duplicateRows", "Duplicate rows", "count", ({ duplicateRows }) => duplicateRows),
  number("conflictingRows", "Conflicting rows", "count", ({ conflictingRows }) => conflictingRows),
];

const SOURCE: Fields<SourceDistance> = [
  text("name", "Source", ({ name }) => name, "tail"),
  number("metrics", "Shared metrics", "count", ({ metrics }) => metrics),
  number("distance", "Distance", "measure", ({ distance }) => distance),
];

const isPlain = ({ role, missing, constant }: InspectedColumn): boolean =>
  role === "metric" && missing === 0 && !constant;

/** One table for each set of files whose columns read alike. */
function columnTables(files: readonly InspectedFile[], full: boolean): ReportTable[] {
  const alike = new Map<string, { columns: readonly InspectedColumn[]; names: string[] }>();
  for (const file of files) {
    const columns = file.columns.filter((column) => full || !isPlain(column));
    const key = JSON.stringify(columns);
    if (!alike.has(key)) alike.set(key, { columns, names: [] });
    alike.get(key)!.names.push(file.name);
  }
  const caption = full ? "" : "Every other column is a metric, with no missing cell.";
  return Array.from(alike.values(), ({ columns, names }, i) => {
    const fields: Fields<InspectedColumn> = [
      text("column", "Column", ({ name }) => name, "tail"),
      text("role", "Role", ({ role, constant }) => (constant ? `${role}, constant` : role)),
      columns.some(({ missing }) => missing > 0) &&
        number("missing", "Missing", "count", ({ missing }) => missing),
      text("reason", "Why", ({ reason }) => reason, "wrap"),
    ];
    return tableOf(
      { name: `columns-${i + 1}`, title: `Columns of ${listNames(names)}`, caption },
      fields,
      columns,
    );
  });
}

function impossibleTable(files: readonly InspectedFile[], audience: Audience): ReportTable | false {
  const all = files.flatMap(({ name, impossible }) => impossible.map((values) => ({ name, ...values })));
  const { shown, more } = topOf(
    all.sort((a, b) => b.rows - a.rows),
    audience,
  );
  const fields: Fields<(typeof all)[number]> = [
    text("name", "File", ({ name }) => name, "tail"),
    text("problem", "Problem", ({ problem }) => problem, "wrap"),
    number("rows", "Rows", "count", ({ rows }) => rows),
    number("firstRow", "First row", "count", ({ firstRow }) => firstRow),
  ];
  return (
    all.length > 0 &&
    tableOf({ name: "impossible", title: "Impossible values", caption: more }, fields, shown)
  );
}

function findings({ files, sharedMetrics, nearest }: InspectResult): string[] {
  const total = (get: (file: InspectedFile) => number | null): number =>
    sum(files.map((file) => get(file) ?? 0));
  const [rows, labelled, defective] = [
    total((file) => file.rows),
    total((file) => file.labelled),
    total((file) => file.defective),
  ];
  const duplicates = total((file) => file.duplicateRows);
  const impossible = files.filter((file) => file.impossible.length > 0).map(({ name }) => name);
  const closest = nearest?.sources.find(({ distance }) => distance !== null);
  return present(
    labelled === 0
      ? `${count(rows, "row")}, with no labels.`
      : `${count(rows, "row")}${labelled < rows ? `, ${groupDigits(labelled)} of them labelled` : ""}; ${groupDigits(defective)} defective (${showNumber(defective / labelled, "share")}).`,
    sharedMetrics &&
      (sharedMetrics.length > 0
        ? `All files share ${count(sharedMetrics.length, "metric")}: ${listNames(sharedMetrics, 40)}.`
        : "No metric is in every file."),
    duplicates > 0 &&
      `${count(duplicates, "row repeats", "rows repeat")} an earlier one. --dedupe drops them.`,
    impossible.length > 0 && `There are impossible values in ${listNames(impossible)}.`,
    closest && `The nearest source to ${nearest!.target} is ${closest.name}.`,
  );
}

function sections({ files, nearest }: InspectResult, audience: Audience): Section[] {
  const caption = "0 means that the metrics are distributed alike, and 1 that they do not overlap.";
  const blocks = present(
    tableOf({ name: "files", title: "Files" }, FILE, files),
    nearest &&
      tableOf(
        { name: "sources", title: `Sources by distance from ${nearest.target}`, caption },
        SOURCE,
        nearest.sources,
      ),
  );
  const impossible = impossibleTable(files, audience);
  return present(
    { title: "Overview", blocks },
    { title: "Columns", blocks: columnTables(files, audience.page || files.length === 1) },
    impossible && { title: "Faults in the data", blocks: [impossible] },
  );
}

export const inspectView: View<InspectResult> = {
  report: (result, audience) => ({
    title: `What is in ${result.files.length === 1 ? result.files[0]!.name : count(result.files.length, "file")}`,
    findings: findings(result),
    sections: sections(result, audience),
    notes: result.notes,
  }),

  csv({ files, nearest }) {
    const distance = text<InspectedFile>(
      "distance",
      "",
      (file) => nearest?.sources.find(({ name, path }) => name === file.name && path === file.path)?.distance,
    );
    return rowsOf([...FILE, nearest !== null && distance], files);
  },
};
