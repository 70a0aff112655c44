import { metricKey } from "../tables/column-names.js";
import type { Project } from "../tables/project.js";
import { takeColumns } from "../math/matrix.js";
import { validateRecipe, type Order, type Recipe } from "../methods/recipe.js";

/** The built-in models: one for code with a history, and one for code without. */
export type ModelName = "history" | "static";

/** Chosen on the corpus's earlier years, as the metrics were. */
export const ORDER: Order = { risk: "odds", openingLines: 2, leastLines: 35 };

const CODE_METRICS = ["lines", "distinct_operands", "calls", "branch_density", "peripheral"];

export const MODEL_METRICS: Readonly<Record<ModelName, readonly string[]>> = {
  history: [
    ...CODE_METRICS,
    "recent_edit_density",
    "recent_edit_focus",
    "recent_fixes",
    "file_recent_edit_density",
    "file_recent_fix_density",
  ],
  static: [...CODE_METRICS, "comment_or_blank_lines"],
};

export const isModelName = (name: unknown): name is ModelName => name === "history" || name === "static";

/** Centring and balancing each table take out how large and how often fixed its repository is. */
export function recipeOf(name: ModelName): Recipe {
  return validateRecipe({
    name,
    steps: [{ kind: "log" }, { kind: "centre" }, { kind: "balance", classes: "equal", files: "equal" }],
    learner: { kind: "logistic", penalty: 0.001, loss: "mean" },
    order: ORDER,
  });
}

/** A project with only those of the metrics that it has. */
export function keepMetrics(project: Project, metrics: readonly string[]): Project {
  const keys = new Set(metrics.map(metricKey));
  const columns = project.metrics.flatMap((name, j) => (keys.has(metricKey(name)) ? [j] : []));
  return {
    ...project,
    metrics: columns.map((j) => project.metrics[j]!),
    x: takeColumns(project.x, columns),
    missing: undefined,
  };
}
