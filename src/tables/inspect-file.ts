import type { Matrix } from "../math/matrix.js";
import { sum } from "../math/vector.js";
import type { Reading } from "./build-project.js";
import { findDuplicates } from "./duplicates.js";
import { findImpossibleValues } from "./impossible-values.js";
import type { InspectedColumn, InspectedFile } from "./inspect-result.js";
import { leaksAmong } from "./leaks.js";
import type { Project } from "./project.js";

function isConstant({ rows, columns, data }: Matrix, j: number): boolean {
  for (let i = 1; i < rows; i++) if (data[i * columns + j] !== data[j]) return false;
  return true;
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

/** `group` is the project that the file is a release of, and `all` are the tables that are inspected with it. */
export function inspectFile(reading: Reading, group: string, all: readonly Project[]): InspectedFile {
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
