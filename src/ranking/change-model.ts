import { packageFile } from "../base/package.js";
import { count } from "../base/text.js";
import { explainer } from "../methods/explain.js";
import { loadModel } from "../methods/model-file.js";
import { scoreModel, type Model } from "../methods/model.js";
import { validateRecipe, type Recipe } from "../methods/recipe.js";
import type { Features } from "../mining/changes/change-features.js";
import { changeProject } from "../mining/changes/commit-table.js";
import { keepMetrics } from "./models.js";

/** The built-in model's metrics, each in words for a value that is not 0. None is about a person or a test. */
const WORDS: Readonly<Record<string, (value: number) => string>> = {
  la: (lines) => `adds or edits ${count(lines, "line")}`,
  branches_added: (branches) => `adds or edits ${count(branches, "branch", "branches")}`,
  recent_fixes_rewritten: (fixes) => `rewrites lines of ${count(fixes, "earlier fix", "earlier fixes")}`,
  file_recent_fixes: (fixes) => `its files had ${count(fixes, "fix", "fixes")} in the last year`,
  fix: () => "is a fix",
  chore: () => "is a chore by its message",
  peripheral: () => "changes only examples, scripts or benchmarks",
};

export const CHANGE_METRICS: readonly string[] = Object.keys(WORDS);

/** No step compares a change with others, so later commits cannot move its score. */
export const changeRecipe = (): Recipe =>
  validateRecipe({
    name: "change",
    steps: [{ kind: "log" }, { kind: "balance", classes: "equal", files: "equal" }],
    learner: { kind: "logistic", penalty: 0.001, loss: "mean" },
  });

export const loadChangeModel = (): Promise<Model> => loadModel(packageFile("corpus", "change-model.json"));

export type Scored = { readonly score: number; readonly reasons: readonly string[] };

/** Scores changes. Reasons are the terms that raise a score most above that of a change to nothing. */
export function scoreFeatures(model: Model, changes: readonly Features[]): Scored[] {
  if (changes.length === 0) return [];
  const table = changeProject(
    "the changes",
    changes.map((features) => ({ features })),
  );
  const run = scoreModel(model, keepMetrics(table, model.metrics));
  const explain = explainer(run, run.features, "zero");
  return changes.map((features, row) => ({
    score: run.scores[row]!,
    reasons: explain(row).map((term) => {
      const metric = term.slice(term.indexOf(" ") + 1);
      return WORDS[metric]!(features[metric]!);
    }),
  }));
}
