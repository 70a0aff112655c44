import { InputError } from "../base/errors.js";
import { listNames } from "../base/text.js";
import { metricKey, nameKey } from "./column-names.js";
import { findLeaks, isFairElsewhere, type Leak } from "./leaks.js";
import { describeProject, type Project } from "./project.js";

export { metricKey };

export type MetricMatch = {
  /** The shared metrics as the last table spells them, in an order that no table's own order affects. */
  readonly metrics: readonly string[];
  /** For each table, its column for each shared metric. */
  readonly columns: readonly (readonly number[])[];
  readonly notes: readonly string[];
};

type Named = Pick<Project, "name" | "path" | "metrics">;

const hasRows = (table: Named): table is Project => "x" in table && "labels" in table;

/**
 * Each table's column for each key. Where one table has two spellings of a metric, they match as spelled. Tables with
 * the same names share their map, and a study's usually all do.
 */
function columnsByKey(tables: readonly Named[]): Map<string, number>[] {
  const headers = tables.map(({ metrics }) => metrics.join("\0"));
  const distinct = new Map(tables.map(({ metrics }, t) => [headers[t]!, metrics]));
  const keyOf = new Map([...new Set([...distinct.values()].flat())].map((name) => [name, metricKey(name)]));
  const ambiguous = new Set<string>();
  for (const metrics of distinct.values()) {
    const seen = new Set<string>();
    for (const key of metrics.map((name) => keyOf.get(name)!)) (seen.has(key) ? ambiguous : seen).add(key);
  }
  const settle = (name: string): string =>
    ambiguous.has(keyOf.get(name)!) ? nameKey(name) : keyOf.get(name)!;
  const keyed = new Map(
    Array.from(distinct, ([header, metrics]) => [
      header,
      new Map(metrics.map((name, j) => [settle(name), j])),
    ]),
  );
  return headers.map((header) => keyed.get(header)!);
}

function commonKeys(keyed: readonly Map<string, number>[]): string[] {
  const distinct = [...new Set(keyed)];
  return [...keyed.at(-1)!.keys()].filter((key) => distinct.every((own) => own.has(key))).sort();
}

/** Each table's columns for the metrics that all share, by their names alone. There may be none. */
export function sharedColumns(tables: readonly Named[]): number[][] {
  const keyed = columnsByKey(tables);
  const common = commonKeys(keyed);
  return keyed.map((own) => common.map((key) => own.get(key)!));
}

/** The last table is the target, whose labels must decide nothing, unless it is all there is to train on. */
function leaksByKey(
  tables: readonly Named[],
  keyed: readonly Map<string, number>[],
): Map<string, Leak & { file: string }> {
  const leaks = new Map<string, Leak & { file: string }>();
  const searched = tables.slice(0, Math.max(1, tables.length - 1));
  searched.forEach((table, t) => {
    for (const leak of hasRows(table) ? findLeaks(table) : []) {
      const [key] = [...keyed[t]!].find(([, j]) => table.metrics[j] === leak.metric)!;
      if (!leaks.has(key)) leaks.set(key, { ...leak, file: describeProject(table) });
    }
  });
  for (const key of leaks.keys()) {
    const spellings = searched.flatMap((table, t) => {
      const j = keyed[t]!.get(key);
      return hasRows(table) && j !== undefined ? [[table, table.metrics[j]!] as const] : [];
    });
    if (isFairElsewhere(spellings)) leaks.delete(key);
  }
  return leaks;
}

/** One note for each set of tables that lacks some metrics. */
function leftOutNotes(
  tables: readonly Named[],
  keyed: readonly Map<string, number>[],
  used: ReadonlySet<string>,
): string[] {
  if (keyed.every(({ size }) => size === used.size)) return [];
  const spelling = new Map(
    keyed.flatMap((own, t) => [...own].map(([key, j]) => [key, tables[t]!.metrics[j]!] as const)),
  );
  const byAbsence = new Map<string, string[]>();
  for (const key of [...spelling.keys()].filter((key) => !used.has(key)).sort()) {
    const lacking = listNames(tables.filter((_, t) => !keyed[t]!.has(key)).map(describeProject), 3);
    if (!byAbsence.has(lacking)) byAbsence.set(lacking, []);
    byAbsence.get(lacking)!.push(spelling.get(key)!);
  }
  return [...byAbsence].map(
    ([lacking, names]) => `Left out ${listNames(names, 40)}: not among the metrics of ${lacking}.`,
  );
}

function synonymNotes(tables: readonly Named[], columns: readonly (readonly number[])[]): string[] {
  const matches = columns[0]!.flatMap((_, m) => {
    const spellings = new Set(tables.map(({ metrics }, t) => metrics[columns[t]![m]!]!));
    const distinct = new Map([...spellings].map((name) => [nameKey(name), name]));
    return distinct.size > 1 ? [[...distinct.values()].join(" = ")] : [];
  });
  return matches.length > 0 ? [`Matched as one metric: ${matches.join("; ")}.`] : [];
}

/**
 * Finds the metrics that all tables share, by name or synonym. The target comes last. Pass whole projects,
 * so that a column that gives away a source's labels is left out.
 */
export function matchMetrics(tables: readonly Named[]): MetricMatch {
  const keyed = columnsByKey(tables);
  const leaks = leaksByKey(tables, keyed);
  const common = commonKeys(keyed);
  const shared = common.filter((key) => !leaks.has(key));
  const leakNotes = common.flatMap((key) => {
    const leak = leaks.get(key);
    return leak
      ? [`${leak.file}: left out ${leak.metric} as an outcome, since ${leak.reason}. --keep overrides this.`]
      : [];
  });
  if (shared.length === 0) {
    const [first, last] = [tables[0]!, tables.at(-1)!].map(
      (table) => `${describeProject(table)} has ${listNames(table.metrics, 5)}`,
    );
    const cause =
      leakNotes.length > 0
        ? leakNotes.join(" ")
        : `Columns match by name: ${first}, and ${last}. Join names that mean one metric with --map, or try --method hdp.`;
    throw new InputError(`${listNames(tables.map(describeProject), 4)} share no metric. ${cause}`);
  }
  const columns = keyed.map((own) => shared.map((key) => own.get(key)!));
  return {
    metrics: columns.at(-1)!.map((j) => tables.at(-1)!.metrics[j]!),
    columns,
    notes: [
      ...leakNotes,
      ...(new Set(keyed).size > 1 ? synonymNotes(tables, columns) : []),
      ...leftOutNotes(tables, keyed, new Set(common)),
    ],
  };
}
