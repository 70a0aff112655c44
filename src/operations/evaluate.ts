import { InputError } from "../base/errors.js";
import { groupBy } from "../base/group.js";
import type { Given, Options, Settled } from "../base/options/option.js";
import { choice, oneOrMore, splitAtCommas } from "../base/options/types.js";
import { VERSION } from "../base/package.js";
import { listNames } from "../base/text.js";
import { checkDecisionOptions } from "../methods/decide.js";
import { DECISION_OPTIONS, METHOD, settings, type DecisionOptions } from "../methods/method-options.js";
import { DEFAULT_METHOD } from "../methods/resolve-method.js";
import { chooseMethods, dropUnfit } from "../studies/choose-methods.js";
import { compareMethods } from "../studies/compare-methods.js";
import type { EvaluateResult, Protocol } from "../studies/evaluate-result.js";
import { checkStudySize, PROTOCOLS } from "../studies/protocols.js";
import { duplicateNotes, readStudy, type StudyData } from "../studies/read-study.js";
import { runStudy } from "../studies/run-study.js";
import { withStudyFolder } from "../studies/study-folder.js";
import { STUDY_OPTIONS } from "../studies/study-options.js";
import { fileOf } from "../studies/study-project.js";
import { studyTask } from "../studies/study-task.js";
import { gapNotes, resultOf, summaryOf, trialNotes } from "../studies/summarise.js";
import { READ_OPTIONS, TABLES } from "../tables/table-options.js";
import { warmUp } from "../tasks/run-tasks.js";
import { defineOperation } from "./operation.js";
import { RANKING_OUTPUT_OPTIONS } from "./output-options.js";
import { saveReport } from "./render.js";

const OPTIONS = {
  paths: {
    type: TABLES,
    help: "labelled tables, or folders of them",
    argument: true,
    required: true,
    reads: "tables",
  },
  protocol: {
    type: choice("name", Object.keys(PROTOCOLS) as Protocol[]),
    help: "what trains and what is scored",
    default: "leave-one-project-out",
  },
  method: {
    type: { ...oneOrMore(METHOD, "names"), parse: splitAtCommas },
    help: "methods or recipes' .json files, with commas between them, or all",
    reads: "file",
  },
  set: { type: settings(splitAtCommas), help: "change a setting, or sweep it as in k=5,10; may be repeated" },
  ...DECISION_OPTIONS,
  ...STUDY_OPTIONS,
  repeats: { ...STUDY_OPTIONS.repeats, default: 1 },
  ...READ_OPTIONS,
  ...RANKING_OUTPUT_OPTIONS,
} as const satisfies Options;

export type EvaluateOptions = Given<typeof OPTIONS>;

function protocolNotes(
  protocol: Protocol,
  { projects, grouping }: StudyData,
  decision: DecisionOptions,
): string[] {
  const notes = protocol === "within" ? [] : [grouping];
  if (PROTOCOLS[protocol].design !== "whole") notes.push(...duplicateNotes(projects));
  if (protocol !== "pairs-pooled" && decision.costRatio !== undefined) {
    notes.push("Only pairs-pooled calibrates the scores, so here --cost-ratio moves the threshold roughly.");
  }
  if (PROTOCOLS[protocol].design === "whole" && decision.confidence !== undefined) {
    notes.push(
      "With no target labels the verdicts rest on the sources' labels: coverage is measured, not promised.",
    );
  }
  return notes;
}

function checkSeveral(protocol: Protocol, { projects }: StudyData): void {
  if (projects.some(({ project }) => project !== projects[0]!.project)) return;
  const names = projects.map(({ name }) => name);
  throw new InputError(
    `${protocol} needs two projects or more, and ${listNames(names, 4)} ${names.length === 1 ? "is" : "are releases of"} one. ` +
      "Add another, use --protocol within, or regroup with --manifest.",
  );
}

async function evaluate(options: Settled<typeof OPTIONS>): Promise<EvaluateResult> {
  const { protocol, seed, repeats, costRatio, budget, confidence, dir } = options;
  const decision = { costRatio, budget, confidence };
  checkDecisionOptions(decision);
  const { split, design } = PROTOCOLS[protocol];
  const chosen = await chooseMethods(
    [options.method ?? DEFAULT_METHOD].flat(),
    options.set,
    design,
    budget !== undefined,
  );
  const { recipes } = chosen;
  warmUp(studyTask, options);
  const data = await readStudy([options.paths].flat(), options);
  const { projects } = data;
  if (protocol !== "within") checkSeveral(protocol, data);

  checkStudySize(protocol, projects, recipes.length * repeats);
  const splits = split(projects);
  const arms = recipes.map((recipe) => ({ recipe, design }));
  const entries = arms.flatMap((arm) => splits.map((own) => ({ split: own, arm, repeats })));
  const settings = { protocol, repeats, ...decision, dedupe: options.dedupe === true, methods: recipes };
  const record = { study: "evaluate", seed, settings, projects };
  return withStudyFolder<EvaluateResult>({ dir, publish: saveReport }, record, async (folder) => {
    const trials = await runStudy({ label: "Evaluating", entries, folder, seed, decision }, options);
    const { fit, notes } = dropUnfit(
      groupBy(trials, ([{ arm }]) => arm),
      chosen,
    );
    const results = fit.map((outcomes) => outcomes.map(resultOf));
    return {
      kind: "evaluate",
      version: VERSION,
      protocol,
      seed,
      repeats,
      costRatio: costRatio ?? null,
      budget: budget ?? null,
      confidence: confidence ?? null,
      files: projects.map(fileOf),
      results: results.flat(),
      summary: fit.map((outcomes, i) => summaryOf(results[i]!, outcomes)),
      comparisons: compareMethods(results.filter(([first]) => first!.method !== chosen.beside)),
      notes: [
        data.notes,
        protocolNotes(protocol, data, decision),
        trialNotes(fit.flat()),
        notes,
        ...fit.map(gapNotes),
      ].flat(),
    };
  });
}

export const operation = defineOperation({
  options: OPTIONS,
  examples: [
    "faultcast evaluate projects/ --method tca-hybrid,tcsboost-hs",
    "faultcast evaluate projects/ --protocol pairs-pooled --method tca-hybrid --set k=5,10,15 --dir study",
  ],
  run: evaluate,
});
