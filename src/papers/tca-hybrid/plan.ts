import { groupBy } from "../../base/group.js";
import { hashJson } from "../../base/json.js";
import { mean } from "../../math/vector.js";
import { resolveMethod } from "../../methods/resolve-method.js";
import { comparePaired } from "../../statistics/compare-paired.js";
import { pearson } from "../../statistics/describe.js";
import { PROTOCOLS } from "../../studies/protocols.js";
import type { Entry } from "../../studies/run-study.js";
import type { StudyProject } from "../../studies/study-project.js";
import type { Arm, Trial } from "../../studies/trial.js";
import { besidePaper } from "../paper-table.js";
import type { Conclusion, Paper } from "../paper.js";
import { CONDITIONS, SQUARE, type Condition } from "./conditions.js";
import { measureMmd } from "./mmd.js";
import { TCA_FINDINGS, TCA_TABLES } from "./published.js";
import type { TcaReproduction } from "./result.js";
import { reductionOf, tcaTables, valuesOf, type Pair, type Scores } from "./tables.js";

/** Conditions that come to the same recipe, as k = 10 and the default do, get the same arm. */
async function armsByCondition(): Promise<[Condition, Arm][]> {
  const arms = await Promise.all(
    Object.values(CONDITIONS).map(async ({ method, settings, design }) => ({
      recipe: await resolveMethod(method, settings),
      design,
      partsCopies: true,
    })),
  );
  const hashes = arms.map(hashJson);
  return Object.keys(CONDITIONS).map((condition, i) => [
    condition as Condition,
    arms[hashes.indexOf(hashes[i]!)]!,
  ]);
}

/** The paper's means, from scikit-learn, count an undefined F1 or MCC as 0. */
function scoresOf(trials: readonly Trial[]): Scores {
  const runs = trials.flatMap((trial) => trial.runs);
  return {
    auc: mean(runs.flatMap(({ auc }) => auc ?? [])),
    f1: mean(runs.map(({ f1 }) => f1 ?? 0)),
    mcc: mean(runs.map(({ mcc }) => mcc ?? 0)),
    targetLabels: trials[0]!.targetLabels,
  };
}

function notesOn(projects: readonly StudyProject[]): string[] {
  const rowsOf = (name: string): number => projects.find((project) => project.name === name)!.rows;
  const notes = ["As in the paper, a fold with an undefined MCC counts as 0 in these tables."];
  const [cm1, , , jm1] = TCA_TABLES.table1.rows;
  if (rowsOf("CM1") > cm1[1]) {
    notes.push(
      `The paper counts CM1's ${cm1[1]} distinct rows, but its results need all ${rowsOf("CM1")}, which are used here.`,
    );
  }
  if (rowsOf("JM1") !== jm1[1]) {
    notes.push(
      `This JM1 has ${rowsOf("JM1")} rows and the paper's has ${jm1[1]}, so its figures will differ.`,
    );
  }
  return notes;
}

function conclude(pairs: readonly Pair[], projects: readonly StudyProject[]): Conclusion<TcaReproduction> {
  const byTarget = groupBy(pairs, ({ target }) => target);
  const perTarget = (condition: Condition): number[] => byTarget.map((own) => mean(valuesOf(own, condition)));
  const effect = (a: Condition, b: Condition) => comparePaired(perTarget(a), perTarget(b));
  const mmds = (which: keyof Pair["mmd"]): number[] => pairs.map(({ mmd }) => mmd[which]);
  const square = SQUARE.map(({ condition }) => [condition, mean(valuesOf(pairs, condition))]);
  return {
    kind: "tca-hybrid",
    tables: tcaTables(pairs, projects),
    square: Object.fromEntries(square) as Record<(typeof SQUARE)[number]["condition"], number>,
    effects: {
      tcaWhenPooled: effect("pooledTca", "pooledNone"),
      tcaWhenStrict: effect("strictTca", "strictNone"),
      labelsWithTca: effect("pooledTca", "strictTca"),
      labelsWithoutTca: effect("pooledNone", "strictNone"),
    },
    hybridAgainstBagging: {
      ...comparePaired(valuesOf(pairs, "pooledTca"), valuesOf(pairs, "bagging")),
      publishedP: TCA_FINDINGS.hybridAgainstBaggingP,
    },
    residualMmd: {
      ours: pearson(mmds("after"), valuesOf(pairs, "pooledTca")),
      published: TCA_FINDINGS.residualMmd,
    },
    mmd: {
      before: besidePaper(mean(mmds("before")), TCA_FINDINGS.mmd.before),
      after: besidePaper(mean(mmds("after")), TCA_FINDINGS.mmd.after),
      reductionPercent: besidePaper(mean(pairs.map(reductionOf)), TCA_FINDINGS.mmd.reductionPercent),
      afterStandardised: mean(mmds("afterStandardised")),
    },
    notes: notesOn(projects),
  };
}

export const tcaHybrid: Paper<TcaReproduction> = {
  family: "nasa-paper",
  projects: TCA_TABLES.table1.rows.map(([name]) => name),
  checksums: [30425.38, 97414.14, 64466.91, 764199.67, 30693.53],
  repeats: 1,
  async plan(projects, { seed, repeats }) {
    const conditions = await armsByCondition();
    const arms = [...new Set(conditions.map(([, arm]) => arm))];
    const [splits, alone] = [PROTOCOLS.pairs.split(projects), PROTOCOLS.within.split(projects)];
    const entries: Entry[] = arms.flatMap((arm) =>
      (arm.design === "within" ? alone : splits).map((split) => ({ split, arm, repeats })),
    );
    const [, headline] = conditions.find(([name]) => name === "pooledTca")!;
    return {
      entries,
      folded: { model: "TCA with target labels", entries: entries.filter(({ arm }) => arm === headline) },
      conclude(trialsOf) {
        const pairs = splits.map((split): Pair => {
          const own = entries.filter(
            (entry) =>
              entry.split === split || (entry.arm.design === "within" && entry.split.target === split.target),
          );
          const scores = conditions.map(([name, arm]) => [
            name,
            scoresOf(trialsOf(own.find((entry) => entry.arm === arm)!)),
          ]);
          return {
            source: split.source,
            target: split.target.name,
            scores: Object.fromEntries(scores) as Pair["scores"],
            mmd: measureMmd(split, seed),
          };
        });
        return conclude(pairs, projects);
      },
    };
  },
};
