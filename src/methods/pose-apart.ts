import { InputError } from "../base/errors.js";
import { assertMemory } from "../base/memory.js";
import { count } from "../base/text.js";
import { row, zeros } from "../math/matrix.js";
import { sum } from "../math/vector.js";
import { matchMetrics, metricKey, sharedColumns } from "../tables/match-metrics.js";
import { describeProject, type Project } from "../tables/project.js";
import { asTarget, COPIES_HELD, pickColumns, poolSources, type Problem } from "./problem.js";

/** Poses a problem in which every table keeps all of its metrics, as `FitData.others` describes. */
export function poseApart(sources: readonly Project[], target: Project): Problem {
  const own = sources.map((source) => matchMetrics([source]));
  const outcomes = new Set(
    sources.flatMap(({ metrics }, file) =>
      metrics.filter((name) => !own[file]!.metrics.includes(name)).map(metricKey),
    ),
  );
  const [all] = sharedColumns([target]);
  const columns = all!.filter((j) => !outcomes.has(metricKey(target.metrics[j]!)));
  if (columns.length === 0) throw new InputError(`${describeProject(target)} has no metric but outcomes.`);
  const metrics = columns.map((j) => target.metrics[j]!);

  // Names decide nothing here, but a metric of the same name shares its column, which saves room.
  const placeOf = new Map(metrics.map((name, j) => [name, j]));
  const others = [...new Set(own.flatMap((match) => match.metrics))].filter((name) => !placeOf.has(name));
  for (const name of others) placeOf.set(name, placeOf.size);
  const rows = sum(sources.map(({ x }) => x.rows));
  assertMemory(rows * placeOf.size * 8 * COPIES_HELD, `Learning from ${count(rows, "row")}`);
  const tables = sources.map((source, file) => {
    const x = pickColumns(source, own[file]!.columns[0]!);
    const places = own[file]!.metrics.map((name) => placeOf.get(name)!);
    const wide = zeros(x.rows, placeOf.size);
    for (let i = 0; i < x.rows; i++)
      row(x, i).forEach((value, j) => (wide.data[i * wide.columns + places[j]!] = value));
    return wide;
  });
  const notes = own.flatMap((match) => match.notes);
  const train = poolSources(sources, tables, notes);
  return { train, target: asTarget(target, metrics, columns), others, notes, cache: new WeakMap() };
}
