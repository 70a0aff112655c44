import { FOLDS } from "../../math/folds.js";
import type { SettingValues } from "../../methods/apply-settings.js";
import { resolveMethod } from "../../methods/resolve-method.js";
import type { Protocol } from "../../studies/evaluate-result.js";
import { PROTOCOLS } from "../../studies/protocols.js";
import type { Entry } from "../../studies/run-study.js";
import { across } from "../../studies/summarise.js";
import type { Trial } from "../../studies/trial.js";
import type { Paper } from "../paper.js";
import { TCSBOOST_TABLES } from "./published.js";
import type { TcsboostReproduction } from "./result.js";
import { tcsboostTables, type Model } from "./tables.js";

type Setup = {
  readonly key: string;
  readonly title: string;
  readonly method: string;
  readonly settings?: SettingValues;
  /** It draws nothing at random, so one run stands for every repeat. */
  readonly fixed?: true;
  readonly protocol?: Protocol;
};

const SEARCH_SHOWN = "hs";

const MODELS: readonly Setup[] = [
  { key: "cp-nb", title: "CP NB", method: "naive-bayes", fixed: true },
  { key: "cp-nb-nn", title: "CP NB+NN", method: "nn-filter", fixed: true },
  { key: "tcsboost", title: "TCSBoost", method: "tcsboost" },
  { key: "hs", title: "TCSBoost.HS (1:1)", method: "tcsboost-hs", settings: { "pd-weight": 1 } },
  { key: "hs-1.2", title: "TCSBoost.HS (1.2:1)", method: "tcsboost-hs", settings: { "pd-weight": 1.2 } },
  { key: "wp-nb", title: "WP NB", method: "naive-bayes", protocol: "within" },
  { key: "size", title: "Size", method: "size", fixed: true },
];

function modelOf({ key, title }: Setup, byTarget: readonly (readonly Trial[])[]): Model {
  const medians = byTarget.map((trials) =>
    across(
      trials.flatMap(({ runs }) => runs),
      "median",
    ),
  );
  const [pd, pf, g_mean, balance, auc] = (["pd", "pf", "gMean", "balance", "auc"] as const).map((name) =>
    medians.map((measures) => measures[name]!),
  );
  const targetLabels = byTarget.map(([trial]) => trial!.targetLabels);
  return { key, title, targetLabels, values: { pd, pf, g_mean, balance, auc } };
}

function searchOf(target: string, { details }: Trial): TcsboostReproduction["search"] {
  const { parameters, search } = details as {
    parameters: Record<string, number>;
    search: { fitness: number; best: number }[];
  };
  return {
    target,
    parameters,
    steps: search.map(({ fitness, best }, i) => ({ step: i + 1, fitness, best })),
  };
}

export const tcsboostHs: Paper<TcsboostReproduction> = {
  family: "jureczko15",
  projects: TCSBOOST_TABLES.table5.rows.map(([name]) => name),
  checksums: [
    4334.2, 6254.23, 8660.17, 1502.13, 11120.03, 4293.52, 7831.35, 11112.28, 19205.53, 5493.83, 4887.37,
    1908.64, 23715.69, 24491.06, 5592.88,
  ],
  repeats: 30,
  async plan(projects, { repeats }) {
    const [crossing, alone] = [
      PROTOCOLS["leave-one-project-out"].split(projects),
      PROTOCOLS.within.split(projects),
    ];
    const byModel = await Promise.all(
      MODELS.map(async ({ key, method, settings, fixed, protocol }): Promise<Entry[]> => {
        const recipe = await resolveMethod(method, settings);
        const within = protocol === "within";
        const arm = {
          recipe,
          design: within ? "within" : "whole",
          detailed: key === SEARCH_SHOWN,
          partsCopies: true,
        } as const;
        const own = fixed ? 1 : within ? Math.ceil(repeats / FOLDS) : repeats;
        return (within ? alone : crossing).map((split) => ({ split, arm, repeats: own }));
      }),
    );
    const entries = byModel.flat();
    const shown = entries.find(({ arm }) => arm.detailed)!;
    return {
      entries,
      folded: { model: "WP NB", entries: entries.filter(({ arm }) => arm.design === "within") },
      conclude: (trialsOf) => ({
        kind: "tcsboost-hs",
        models: MODELS.map(({ key, title }) => ({ key, title })),
        tables: tcsboostTables(
          MODELS.map((setup, i) => modelOf(setup, byModel[i]!.map(trialsOf))),
          projects,
        ),
        search: searchOf(shown.split.target.name, trialsOf(shown)[0]!),
        notes: [
          "The paper cuts its figures off after three decimals, so an exact match is up to 0.001 above it.",
        ],
      }),
    };
  },
};
