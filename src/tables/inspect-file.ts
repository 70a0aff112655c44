import { InputError } from "../base/errors.js";
import { isSameFile } from "../base/write-file.js";
import type { Matrix } from "../math/matrix.js";
import { sum } from "../math/vector.js";
import type { Reading } from "./build-project.js";
import { metricKey } from "./column-names.js";
import { rankSources } from "./distance.js";
import { findDuplicates } from "./duplicates.js";
import { groupProjects } from "./group-projects.js";
import { findImpossibleValues } from "./impossible-values.js";
import type { InspectedColumn, InspectedFile, InspectResult } from "./inspect-result.js";
import { findLeaks, isFairElsewhere } from "./leaks.js";
import { matchMetrics, sharedColumns } from "./match-metrics.js";
import { mergeNotes, type Project } from "./project.js";
import { openTableReader, type Input, type ReadOptions } from "./read-project.js";

function isConstant({ rows, columns, data }: Matrix, j: number): boolean {
  for (let i = 1; i < rows; i++) if (data[i * columns + j] !== data[j]) return false;
  return true;
}

/** The reason for each of a table's leaks that the other tables do not show to be a fair metric. */
function leaksAmong(project: Project, all: readonly Project[]): Map<string, string> {
  const keyed = new Map<Project, Map<string, string>>();
  const spellings = (key: string): (readonly [Project, string])[] =>
    all.flatMap((table) => {
      if (!keyed.has(table)) keyed.set(table, new Map(table.metrics.map((name) => [metricKey(name), name])));
      const name = keyed.get(table)!.get(key);
      return name === undefined ? [] : [[table, name] as const];
    });
  const leaks = findLeaks(project).filter(({ metric }) => !isFairElsewhere(spellings(metricKey(metric))));
  return new Map(leaks.map(({ metric, reason }) => [metric, reason]));
}

function inspectColumns({ project, columns }: Reading, all: readonly Project[]): InspectedColumn[] {
  const leaks = leaksAmong(project, all);
  const places = new Map(project.metrics.map((name, j) => [name, j]));
  return columns.map((column) => {
    if (column.role !== "metric" && column.role !== "size") return { ...column, constant: false };
    if (leaks.has(column.name))
      return { ...column, role: "outcome", reason: leaks.get(column.name)!, constant: false };
    return { ...column, constant: isConstant(project.x, places.get(column.name)!) };
  });
}

function inspectFile(reading: Reading, group: string, all: readonly Project[]): InspectedFile {
  const { name, path, x, labels } = reading.project;
  const columns = inspectColumns(reading, all);
  const metrics = columns.filter(({ role }) => role === "metric" || role === "size");
  const known = labels?.filter((label) => label !== null) ?? [];
  const defective = known.length > 0 ? known.filter(Boolean).length : null;
  const { distinct, conflicting } = findDuplicates(reading.project);
  return {
    name,
    path,
    project: group,
    rows: x.rows,
    metrics: metrics.length,
    labelled: known.length,
    defective,
    defectRate: defective === null ? null : defective / known.length,
    columns,
    missingCells: sum(metrics.map(({ missing }) => missing)),
    duplicateRows: x.rows - distinct.length,
    conflictingRows: conflicting,
    impossible: findImpossibleValues(reading.project),
  };
}

function matchAll(projects: readonly Project[]): {
  metrics: readonly string[] | null;
  notes: readonly string[];
} {
  if (projects.length < 2) return { metrics: null, notes: [] };
  return sharedColumns(projects)[0]!.length > 0 ? matchMetrics(projects) : { metrics: [], notes: [] };
}

const isOneFile = (a: Project, b: Project): boolean =>
  a === b || (a.path !== null && b.path !== null && isSameFile(a.path, b.path));

/** Says how each table was read and what is wrong with it, and with a target, which tables are most like it. */
export async function inspect(
  paths: readonly Input[],
  targetInput: Input | undefined,
  options: ReadOptions,
): Promise<InspectResult> {
  if (paths.length === 0) throw new InputError("Name at least one file or folder to inspect.");
  const reader = await openTableReader(options);
  const read = await reader.readMany(paths);
  const readTarget = targetInput === undefined ? undefined : await reader.readOne(targetInput);
  reader.checkOptions();
  const given = reader.label(readTarget ? [...read, readTarget] : read, readTarget);
  const target = readTarget ? given.pop()! : null;

  const readings = target
    ? [...given.filter(({ project }) => !isOneFile(project, target.project)), target]
    : given;
  const projects = readings.map(({ project }) => project);
  const grouping = await groupProjects(projects, options);
  const match = matchAll(projects);
  return {
    kind: "inspect",
    files: readings.map((reading, i) => inspectFile(reading, grouping.groups[i]!, projects)),
    sharedMetrics: match.metrics,
    nearest: target && {
      target: target.project.name,
      sources: rankSources(projects.slice(0, -1), target.project),
    },
    notes: [
      ...mergeNotes([...given, ...(target ? [target] : [])].map(({ project }) => project)),
      ...grouping.notes,
      ...match.notes,
    ],
  };
}
