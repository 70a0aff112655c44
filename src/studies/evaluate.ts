import { InputError } from "../base/errors.js";
import { groupBy } from "../base/group.js";
import { VERSION } from "../base/package.js";
import { listNames } from "../base/text.js";
import type { Input, ReadOptions } from "../tables/read-project.js";
import { checkDecisionOptions, type DecisionOptions } from "../methods/decide.js";
import { DEFAULT_METHOD, type MethodChoice, type Sweeps } from "../methods/resolve-method.js";
import { warmUp } from "../tasks/run-tasks.js";
import { chooseMethods, dropUnfit } from "./choose-methods.js";
import { compareMethods } from "./compare-methods.js";
import type { EvaluateResult, Protocol } from "./evaluate-result.js";
import { checkProtocol, checkStudySize, PROTOCOLS } from "./protocols.js";
import { duplicateNotes, readStudy, type StudyData } from "./read-study.js";
import { runStudy } from "./run-study.js";
import { withStudyFolder, type Publish } from "./study-folder.js";
import { checkStudyOptions, type StudyOptions } from "./study-options.js";
import { fileOf } from "./study-project.js";
import { studyTask } from "./study-task.js";
import { gapNotes, resultOf, summaryOf, trialNotes } from "./summarise.js";

export type EvaluateOptions = StudyOptions &
  ReadOptions &
  DecisionOptions & {
    /** Labelled files, folders of them, or projects already read. */
    readonly paths: Input | readonly Input[];
    readonly protocol?: Protocol;
    /** Names, recipes or recipes' files. "all" is every method that fits the protocol. */
    readonly method?: MethodChoice | readonly MethodChoice[];
    /** A list of values is a sweep. */
    readonly set?: Sweeps;
  };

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

export async function runEvaluation(
  options: EvaluateOptions,
  publish?: Publish<EvaluateResult>,
): Promise<EvaluateResult> {
  const { protocol = "leave-one-project-out", costRatio, budget, confidence, dir } = options;
  const decision = { costRatio, budget, confidence };
  const { seed, repeats } = checkStudyOptions(options, 1);
  checkProtocol(protocol);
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
  const data = await readStudy([options.paths ?? []].flat(), options);
  const { projects } = data;
  if (protocol !== "within") checkSeveral(protocol, data);

  checkStudySize(protocol, projects, recipes.length * repeats);
  const splits = split(projects);
  const arms = recipes.map((recipe) => ({ recipe, design }));
  const entries = arms.flatMap((arm) => splits.map((own) => ({ split: own, arm, repeats })));
  const settings = { protocol, repeats, ...decision, dedupe: options.dedupe === true, methods: recipes };
  const record = { study: "evaluate", seed, settings, projects };
  return withStudyFolder<EvaluateResult>({ dir, publish }, record, async (folder) => {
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
