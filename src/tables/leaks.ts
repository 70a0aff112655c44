// Finds outcome columns whose names give nothing away, by how they follow the labels. Only tables that are
// trained on are searched, so that a target's scores never depend on its labels.
import { count, listNames } from "../base/text.js";
import { isCodeMetric, isHistory, metricKey } from "./column-names.js";
import { copiesLabel, tellsAlone } from "./outcomes/alone.js";
import { correlation, readAsFlags, type Classes, type Flag } from "./outcomes/evidence.js";
import { findShares, findWholeShares } from "./outcomes/shares.js";
import { findSums } from "./outcomes/sums.js";
import type { Project } from "./project.js";

export type Leak = { readonly metric: string; readonly reason: string };

type Searched = Pick<Project, "metrics" | "x" | "labels" | "kept">;

type Findings = {
  readonly leaks: readonly Leak[];
  /** The leaks that are the label itself. */
  readonly copies: ReadonlySet<string>;
  /** The metrics that mark few of the defective rows, and so could tell little. Shares are not among them. */
  readonly faint: ReadonlySet<string>;
  /** The metrics that this table shows to be no outcome. One that marks no clean row shows nothing. */
  readonly fair: ReadonlySet<string>;
};

/** As a flag, a fair metric is far from the label. */
const FAIR_CORRELATION = 0.6;
const FAINT_SHARE = 0.2;
/** One table may be odd, or one in this many. */
const TABLES_FOR_EACH_ODD_ONE = 10;

function reasonsByMetric(
  flags: readonly Flag[],
  shares: readonly Flag[],
  classes: Classes,
): Map<string, string> {
  const reasons = new Map<string, string>();
  for (const flag of flags.filter(({ name }) => !isCodeMetric(name))) {
    const reason = tellsAlone(flag, classes);
    if (reason !== null) reasons.set(flag.name, reason);
  }
  const blame = ({ name }: Flag, reason: string): void => {
    if (!reasons.has(name) && !isCodeMetric(name) && !isHistory(name)) reasons.set(name, reason);
  };
  for (const { name } of shares.filter((flag) => !reasons.has(flag.name)))
    reasons.set(
      name,
      `together with ${count(shares.length - 1, "other column")} it marks the defective rows`,
    );
  for (const terms of findSums(
    flags.filter(({ name }) => !reasons.has(name)),
    classes,
  )) {
    for (const flag of terms) {
      const others = terms.filter((other) => other !== flag).map(({ name }) => name);
      blame(flag, `it follows from ${listNames(others, 3)} in the clean rows only`);
    }
  }
  return reasons;
}

function search({ metrics, x, labels, kept = [] }: Searched): Findings {
  const classes = { clean: [] as number[], defective: [] as number[] };
  labels?.forEach((label, row) => {
    if (label !== null) classes[label ? "defective" : "clean"].push(row);
  });
  const hasBoth = classes.clean.length > 0 && classes.defective.length > 0;
  const flags = hasBoth ? readAsFlags(metrics, x, classes) : [];
  const suspects = flags.filter(({ name }) => !isCodeMetric(name));
  // History may follow the labels closely, but whatever its name it does not tell every one of them.
  const shares = [
    ...findShares(
      suspects.filter(({ name }) => !isHistory(name)),
      classes,
    ),
    ...findWholeShares(
      suspects.filter(({ name }) => isHistory(name)),
      classes,
    ),
  ];
  const reasons = reasonsByMetric(flags, shares, classes);
  const names = (keep: (flag: Flag) => boolean): string[] => flags.filter(keep).map(({ name }) => name);
  const isFair = (flag: Flag): boolean =>
    !reasons.has(flag.name) && flag.alarms > 0 && !(correlation(flag, classes) >= FAIR_CORRELATION);
  const isFaint = (flag: Flag): boolean =>
    flag.hits < FAINT_SHARE * classes.defective.length && !shares.includes(flag);
  const leaking = names(({ name }) => reasons.has(name) && !kept.includes(name));
  return {
    leaks: leaking.map((metric) => ({ metric, reason: reasons.get(metric)! })),
    copies: new Set(names((flag) => copiesLabel(flag, classes))),
    faint: new Set(names(isFaint)),
    fair: new Set(names(isFair)),
  };
}

/** A study matches each source with many targets. */
const searched = new WeakMap<Searched, Findings>();

function findingsOf(table: Searched): Findings {
  if (!searched.has(table)) searched.set(table, search(table));
  return searched.get(table)!;
}

/** The metrics of a table that follow its labels as no measure of code does. */
export function findLeaks(table: Searched): readonly Leak[] {
  return findingsOf(table).leaks;
}

/**
 * Whether a metric that leaks in some tables is fair all the same: one odd release, where a metric happens to
 * follow the labels, is outweighed by the others. Takes each table with its own spelling of the metric.
 */
export function isFairElsewhere(spellings: readonly (readonly [Searched, string])[]): boolean {
  const tally = (holds: (findings: Findings, metric: string) => boolean): number =>
    spellings.filter(([table, metric]) => holds(findingsOf(table), metric)).length;
  const odd = tally(({ leaks }, metric) => leaks.some((leak) => leak.metric === metric));
  const copies = tally((findings, metric) => findings.copies.has(metric));
  const fair = tally((findings, metric) => findings.fair.has(metric));
  const faint = tally((findings, metric) => findings.faint.has(metric));
  if (odd > Math.max(1, spellings.length / TABLES_FOR_EACH_ODD_ONE)) return false;
  return fair >= odd + copies || (faint === spellings.length && faint > odd);
}

/** The reason for each of a table's leaks that the other tables do not show to be a fair metric. */
export function leaksAmong(project: Project, all: readonly Project[]): Map<string, string> {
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
