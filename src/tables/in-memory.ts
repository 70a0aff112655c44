// A project that the caller has already read. Its roles are settled, but its metrics can still be left out.
import { InputError } from "../base/errors.js";
import { takeColumns } from "../math/matrix.js";
import type { Reading } from "./build-project.js";
import { describeProject, type Project } from "./project.js";
import { isIgnored } from "./roles.js";
import type { ReadOptions } from "./table-options.js";

function withoutIgnored(project: Project, options: ReadOptions): Project {
  const { metrics, x, missing } = project;
  const left = [...metrics.keys()].filter((j) => !isIgnored(metrics[j]!, options));
  if (left.length === metrics.length) return project;
  if (left.length === 0) throw new InputError(`--ignore leaves ${describeProject(project)} with no metric.`);
  const places = new Map(left.map((j, place) => [j, place]));
  const cells = missing
    ?.filter((cell) => places.has(cell % x.columns))
    .map((cell) => Math.floor(cell / x.columns) * left.length + places.get(cell % x.columns)!);
  return { ...project, metrics: left.map((j) => metrics[j]!), x: takeColumns(x, left), missing: cells };
}

export function inMemory(given: Project, options: ReadOptions): Reading {
  const project = withoutIgnored(given, options);
  const columns = project.metrics.map((name) => {
    const role = name === project.size?.name ? "size" : "metric";
    return { name, role, reason: "given as such", missing: 0 } as const;
  });
  return { project, columns };
}
