// One table that holds several projects. Each is read as if it had a file of its own.
import { groupBy } from "../base/group.js";
import { buildProject, type Reading } from "./build-project.js";
import { isNamed, nameKey } from "./column-names.js";
import { cellError, cellText, takeTableRows, type Table } from "./formats/table.js";
import type { Project } from "./project.js";
import type { ReadOptions } from "./table-options.js";

/** Only a dotted version makes a release: `team-1` and `team-2` are two projects. */
const VERSION = /[-_ @]v?\d+(?:\.\d+)+(?:[-_+].*)?$/i;

/** A reading for each value of the column that --project names, or one for a table without it. */
export function buildProjects(
  table: Table,
  source: Pick<Project, "name" | "path">,
  options: ReadOptions,
  guessLabel: boolean,
): Reading[] {
  const column = table.columns.find(({ name }) => isNamed(name, options.project));
  if (!column || table.rows === 0) return [buildProject(table, source, options, guessLabel)];
  const rows = Array.from({ length: table.rows }, (_, row) => row);
  const blank = rows.find((row) => cellText(column, row) === "");
  if (blank !== undefined)
    throw cellError(table, column.name, blank, "the row names no project. Fill the cell in.");
  const parts = groupBy(rows, (row) => nameKey(cellText(column, row).normalize("NFKC")).replace(/\.$/, ""));
  return parts.map((own) => {
    const name = cellText(column, own[0]!).normalize();
    const named = parts.length === 1 ? source : { name, path: null };
    const reading = buildProject(takeTableRows(table, own), named, options, guessLabel);
    return {
      ...reading,
      project: { ...reading.project, group: name.replace(VERSION, "") || name },
      file: source,
    };
  });
}

/** A project that lies in several tables gets each table's name after its own. */
export function nameByTables(readings: readonly Reading[]): Project[] {
  const shared = new Set(
    groupBy(readings, ({ project }) => project.name)
      .filter(({ length }) => length > 1)
      .flat(),
  );
  return readings.map((reading) => {
    const { project, file } = reading;
    const isPart = file !== undefined && project.path === null;
    return isPart && shared.has(reading) ? { ...project, name: `${project.name}-${file.name}` } : project;
  });
}
