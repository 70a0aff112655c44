import { createHash } from "node:crypto";
import { InputError } from "../base/errors.js";
import { VERSION } from "../base/package.js";
import { count, listNames } from "../base/text.js";
import type { Unlabelled } from "../parts/contracts/data.js";
import { matchMetrics, metricKey, sharedColumns } from "../tables/match-metrics.js";
import { describeProject, type Project } from "../tables/project.js";
import { takeColumns } from "../math/matrix.js";
import { DEFAULT_SEED } from "../math/random.js";
import { poseFor } from "./pose-for.js";
import { asTarget, poseProblem } from "./problem.js";
import { traitsOf, type Recipe } from "./recipe.js";
import { fitRecipe, runFitted, type FittedRecipe, type Run } from "./run-recipe.js";
import { holdsMarkedRows, markRows } from "./source-marks.js";

export type Provenance = {
  /** The release of faultcast that trained it. */
  readonly faultcast: string;
  readonly seed: number;
  readonly sources: readonly {
    readonly name: string;
    readonly rows: number;
    readonly defective: number;
    readonly sha256: string;
    /** Hashes of a few of its rows, by which a target that overlaps it is recognised. Older models have none. */
    readonly marks?: readonly number[];
  }[];
  /** The target that training adapted to, if the method adapts. */
  readonly target: { readonly name: string; readonly rows: number; readonly sha256: string } | null;
};

/** Plain JSON. */
export type Model = FittedRecipe & { readonly provenance: Provenance };

/** The SHA-256 of a table's values, with its columns in the order of their names. */
function fingerprint({ metrics, x }: Pick<Project, "metrics" | "x">): string {
  const keys = metrics.map(metricKey);
  const byName = [...keys.keys()].sort((a, b) => (keys[a]! < keys[b]! ? -1 : 1));
  return createHash("sha256").update(takeColumns(x, byName).data).digest("hex");
}

function describeSource(source: Project, metrics: readonly string[]): Provenance["sources"][number] {
  const known = source.labels!.filter((label) => label !== null);
  const [shared = []] = sharedColumns([source, { name: "", path: null, metrics }]);
  return {
    name: source.name,
    rows: source.x.rows,
    defective: known.filter(Boolean).length,
    sha256: fingerprint(source),
    marks: shared.length === metrics.length ? markRows(takeColumns(source.x, shared)) : [],
  };
}

/** Whether the project is one of the model's sources, or overlaps one. `features` are as `scoreModel` gives them. */
export function learntFrom(
  { provenance: { sources } }: Model,
  project: Project,
  features: Unlabelled,
): boolean {
  if (sources.some(({ rows, sha256 }) => rows === project.x.rows && sha256 === fingerprint(project)))
    return true;
  return holdsMarkedRows(
    features.x,
    sources.flatMap(({ marks }) => (Array.isArray(marks) ? [marks] : [])),
  );
}

/** Fits a recipe for later use. A target, if given, narrows the metrics to those that it has too. */
export function trainModel(
  recipe: Recipe,
  sources: readonly Project[],
  target: Project | null = null,
  seed: number = DEFAULT_SEED,
): { model: Model; notes: string[] } {
  const { adapts, holdsRows } = traitsOf(recipe);
  if (adapts && !target) {
    throw new InputError(
      `${recipe.name} adapts to one target, so it needs that target to train. Name it with --target.`,
    );
  }
  const problem = target ? poseFor(recipe, sources, target) : { ...poseProblem(sources, null), sources };
  const fit = fitRecipe(recipe, problem, { seed });
  const provenance = {
    faultcast: VERSION,
    seed,
    sources: problem.sources.map((source) => describeSource(source, problem.target.metrics)),
    target: adapts ? { name: target!.name, rows: target!.x.rows, sha256: fingerprint(problem.target) } : null,
  };
  const notes = [...problem.notes, ...fit.notes, ...fit.remarks];
  if (holdsRows)
    notes.push(
      "This model holds rows of metrics from the sources and the target. Share it only where you would share those.",
    );
  return { model: { ...fit.model, provenance }, notes };
}

/** Scores a project with a trained model. `features` are the project's rows on the model's metrics. */
export function scoreModel(model: Model, project: Project): Run & { readonly features: Unlabelled } {
  const { columns } = matchMetrics([{ name: "the model", path: null, metrics: model.metrics }, project]);
  const columnOf = new Map(columns[0]!.map((own, shared) => [own, columns[1]![shared]!]));
  const lacking = model.metrics.filter((_, j) => !columnOf.has(j));
  if (lacking.length > 0) {
    throw new InputError(
      `${describeProject(project)} lacks ${count(lacking.length, "metric")} that the model needs: ${listNames(lacking)}. ` +
        "Train again with this file as --target, to use only the metrics that it has.",
    );
  }
  const picked = model.metrics.map((_, j) => columnOf.get(j)!);
  const features = asTarget(
    project,
    picked.map((j) => project.metrics[j]!),
    picked,
  );
  const notes: string[] = [];
  const unused = project.metrics.filter((name) => !features.metrics.includes(name));
  if (unused.length > 0)
    notes.push(`${describeProject(project)}: the model does not use ${listNames(unused)}.`);
  const { target } = model.provenance;
  if (target && target.sha256 !== fingerprint(features)) {
    notes.push(
      `This model was adapted to ${target.name} (${count(target.rows, "row")}), and ${describeProject(project)} is another target. ` +
        "Train again with it as --target to adapt to it.",
    );
  }
  return { ...runFitted(model, features), features, notes };
}
