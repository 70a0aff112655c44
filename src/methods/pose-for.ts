import { InputError } from "../base/errors.js";
import { count, listNames } from "../base/text.js";
import { partByCopies } from "../math/copies.js";
import { takeColumns, type Matrix } from "../math/matrix.js";
import { oddColumnFinder } from "../math/odd-column.js";
import { range } from "../math/vector.js";
import { log } from "../parts/steps/log.js";
import { takeProjectRows } from "../tables/duplicates.js";
import { findLeaks, leaksAmong } from "../tables/leaks.js";
import { matchMetrics, sharedColumns } from "../tables/match-metrics.js";
import { describeProject, type Project } from "../tables/project.js";
import { findOverlaps } from "./overlap.js";
import { poseApart } from "./pose-apart.js";
import { pickColumns, poseProblem, poseWithTables, type Problem } from "./problem.js";
import { isFeatureStep, learnerOf, stepOf, traitsOf, type Part, type Recipe } from "./recipe.js";

/** A problem, and its sources as they are trained on. */
export type Posed = Problem & {
  readonly sources: readonly Project[];
  /** Those of the notes that tell of the sources' rows that were left out. */
  readonly trimmings?: readonly string[];
};

/** Whether a step draws no state from the sources' rows. */
export function ignoresSources(part: Part): boolean {
  const step = stepOf(part);
  return isFeatureStep(step) && (step.relative === true || step.kind === log.kind);
}

export function readsSources(recipe: Recipe): boolean {
  return traitsOf(recipe).supervised || !recipe.steps.every(ignoresSources);
}

/** Poses a problem on all of the target's metrics, but for those that give its labels away. */
export function poseAlone(target: Project): Posed {
  const { metrics, columns, notes } = matchMetrics([target]);
  const problem = poseProblem([], {
    ...target,
    metrics,
    x: pickColumns(target, columns[0]!),
    missing: undefined,
  });
  return { ...problem, notes, sources: [] };
}

/** For each table that overlaps the target, its rows that the target has too, and its own. */
function partOverlaps(tables: readonly Matrix[], target: Matrix): (ReturnType<typeof partByCopies> | null)[] {
  const overlaps = findOverlaps(tables, target);
  const oddColumnOf = oddColumnFinder(target);
  return tables.map((table, file) => {
    const odd = oddColumnOf(table);
    if (odd >= 0) {
      const others = [...range(target.columns)].filter((j) => j !== odd);
      const [own, theirs] = [takeColumns(table, others), takeColumns(target, others)];
      if (findOverlaps([own], theirs)[0]) return partByCopies(own, theirs);
    }
    return overlaps[file] ? partByCopies(table, target) : null;
  });
}

/** Poses a problem in which no source that overlaps the target trains on the target's rows. */
export function poseAcross(sources: readonly Project[], target: Project): Posed {
  if (sources.length === 0) return poseAlone(target);
  const { problem, tables } = poseWithTables(sources, target);
  const overlaps = partOverlaps(tables, problem.target.x);
  if (!overlaps.some(Boolean)) return { ...problem, sources };

  const notes: string[] = [];
  const trimmed = sources.map((source, file) => {
    if (!overlaps[file]) return source;
    const { copied, own } = overlaps[file];
    notes.push(
      `${describeProject(source)}: left ${copied.length} of its ${count(source.x.rows, "row")} out of training, ` +
        `since the target ${describeProject(target)} has them too.`,
    );
    return takeProjectRows(source, own);
  });
  if (![true, false].every((label) => trimmed.some(({ labels }) => labels!.includes(label)))) {
    const names = listNames(sources.filter((_, file) => overlaps[file]).map(describeProject), 4);
    throw new InputError(
      `The target ${describeProject(target)} has the same rows as ${names}, and without them too little is left to learn from. ` +
        "Give another project or an older release as a source, or predict with no --source.",
    );
  }
  const left = trimmed.filter(({ x }) => x.rows > 0);
  // The metrics stay those that the whole sources allowed: a few rows could hide an outcome, or feign one.
  const narrowed = { ...target, metrics: problem.target.metrics, x: problem.target.x, missing: undefined };
  const vouched = left.map((source) => ({ ...source, kept: source.metrics }));
  return {
    ...poseProblem(vouched, narrowed),
    notes: [...problem.notes, ...notes],
    sources: left,
    trimmings: notes,
  };
}

/** Only a source with most of the target's metrics can be seen to hold its rows. */
function poseUnmatched(sources: readonly Project[], target: Project): Posed {
  const isAlike = (source: Project): boolean =>
    2 * sharedColumns([source, target])[0]!.length > target.metrics.length;
  const alike = sources.filter(isAlike);
  const trimmed = alike.length > 0 ? poseAcross(alike, target) : { sources: [], trimmings: [] };
  const left = [...trimmed.sources, ...sources.filter((source) => !alike.includes(source))];
  const problem = poseApart(left, target);
  return { ...problem, notes: [...problem.notes, ...(trimmed.trimmings ?? [])], sources: left };
}

export type Posing = (sources: readonly Project[], target: Project) => Posed;

/** How a recipe's problem is posed. Recipes with the same answer can share one. */
export function posingOf(recipe: Recipe): Posing {
  if (learnerOf(recipe.learner).pairsMetrics) return poseUnmatched;
  return readsSources(recipe) ? poseAcross : withoutSources;
}

/** The sources only bear witness: a metric that they show to be fair stays, however odd it is in the target. */
function withoutSources(sources: readonly Project[], target: Project): Posed {
  const leaks = leaksAmong(target, [target, ...sources]);
  const fair = findLeaks(target).flatMap(({ metric }) => (leaks.has(metric) ? [] : [metric]));
  return poseAlone(fair.length > 0 ? { ...target, kept: [...(target.kept ?? []), ...fair] } : target);
}

export const poseFor = (recipe: Recipe, sources: readonly Project[], target: Project): Posed =>
  posingOf(recipe)(sources, target);
