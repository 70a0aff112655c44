import { groupBy } from "../base/group.js";
import type { Given, Options, Settled } from "../base/options/option.js";
import { choice, oneOrMore, path, splitAtCommas, whole } from "../base/options/types.js";
import { VERSION } from "../base/package.js";
import { checkDecisionOptions } from "../methods/decide.js";
import { IMPORTANCE_OPTION } from "../methods/importance.js";
import { DECISION_OPTIONS, METHOD, settings } from "../methods/method-options.js";
import { ownCodeOf, PROGRAM_OPTIONS } from "../methods/own/own-code.js";
import { DEFAULT_METHOD } from "../methods/resolve-method.js";
import { chooseMethods, dropUnfit } from "../studies/choose-methods.js";
import { compareMethods } from "../studies/compare-methods.js";
import type { EvaluateResult, Protocol } from "../studies/evaluate-result.js";
import { checkProtocol, designOf, protocolNotes } from "../studies/protocol-rules.js";
import { checkStudySize, PROTOCOLS, runsOf } from "../studies/protocols.js";
import { readStudy } from "../studies/read-study.js";
import { runStudy } from "../studies/run-study.js";
import { checkScoreFile, withScoreStore, writeScoreFile, type ScoreStore } from "../studies/score-file.js";
import { sharesFit } from "../studies/shape-tasks.js";
import { withStudyFolder } from "../studies/study-folder.js";
import { STUDY_OPTIONS } from "../studies/study-options.js";
import { fileOf } from "../studies/study-project.js";
import { studyTask } from "../studies/study-task.js";
import { summariseImportance } from "../studies/summarise-importance.js";
import { gapNotes, resultOf, summaryOf, trialNotes } from "../studies/summarise.js";
import { MOST_FOLDS } from "../studies/trial.js";
import { READ_OPTIONS, TABLES } from "../tables/table-options.js";
import { warmUp } from "../tasks/run-tasks.js";
import { defineOperation } from "./operation.js";
import { RANKING_OUTPUT_OPTIONS } from "./output-options.js";
import { saveReport } from "./render.js";

/** The number that Tantithamthavorn and others (2017) use. */
const BOOTSTRAP_SAMPLES = 100;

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
  folds: {
    type: whole(1, MOST_FOLDS),
    help: "folds of within and pairs-pooled, or periods of forward (default: 5)",
  },
  gap: {
    type: { ...whole(0, 36_500), placeholder: "days" },
    help: "in forward, the days that a label takes to arrive (default: 0)",
  },
  method: {
    type: { ...oneOrMore(METHOD, "names"), parse: splitAtCommas },
    help: "methods, recipes' .json files or your own modules, with commas between them, or all",
    reads: "file",
  },
  ...PROGRAM_OPTIONS,
  set: { type: settings(splitAtCommas), help: "change a setting, or sweep it as in k=5,10; may be repeated" },
  ...DECISION_OPTIONS,
  importance: IMPORTANCE_OPTION,
  ...STUDY_OPTIONS,
  repeats: {
    ...STUDY_OPTIONS.repeats,
    help: `${STUDY_OPTIONS.repeats.help} (default: 1; in bootstrap, ${BOOTSTRAP_SAMPLES})`,
  },
  ...READ_OPTIONS,
  ...RANKING_OUTPUT_OPTIONS,
  scores: {
    type: path("file"),
    group: RANKING_OUTPUT_OPTIONS.out.group,
    help: "write every scored row to this CSV file",
    writes: true,
  },
} as const satisfies Options;

export type EvaluateOptions = Given<typeof OPTIONS>;

async function evaluate(options: Settled<typeof OPTIONS>): Promise<EvaluateResult> {
  const { protocol, seed, costRatio, budget, confidence, dir, scores: scoreFile } = options;
  const repeats = options.repeats ?? (protocol === "bootstrap" ? BOOTSTRAP_SAMPLES : 1);
  const decision = { costRatio, budget, confidence };
  checkDecisionOptions(decision);
  const design = designOf(protocol, options);
  const code = ownCodeOf(options);
  const methods = [options.method ?? (code.programs.length > 0 ? [] : DEFAULT_METHOD)].flat();
  const chosen = await chooseMethods(
    methods,
    code.programs,
    options.set,
    design.design,
    budget !== undefined,
  );
  const { recipes } = chosen;
  if (scoreFile !== undefined) await checkScoreFile(scoreFile, dir);
  const arms = recipes.map((recipe) => ({
    recipe,
    ...design,
    ...(options.importance && { importance: true }),
  }));
  if (!arms.every((arm) => sharesFit(arm, decision))) warmUp(studyTask, options);
  const data = await readStudy([options.paths].flat(), options, { dated: protocol === "forward" });
  const { projects } = data;
  checkProtocol(protocol, data);

  checkStudySize(protocol, projects, recipes.length * repeats * runsOf(design));
  const splits = PROTOCOLS[protocol].split(projects);
  const entries = arms.flatMap((arm) => splits.map((split) => ({ split, arm, repeats })));
  const { folds, gap } = design;
  const settings = {
    protocol,
    repeats,
    folds,
    gap,
    ...decision,
    dedupe: options.dedupe === true,
    methods: recipes,
  };
  const record = { study: "evaluate", seed, settings, projects };
  return withStudyFolder<EvaluateResult>({ dir, publish: saveReport }, record, async (folder) => {
    const run = async (scores?: ScoreStore): Promise<ReturnType<typeof dropUnfit>> => {
      const trials = await runStudy(
        { label: "Evaluating", entries, folder, scores, code, seed, decision },
        options,
      );
      const outcomes = dropUnfit(
        groupBy(trials, ([{ arm }]) => arm),
        chosen,
      );
      if (scores) await writeScoreFile(scoreFile!, outcomes.fit.flat(), scores, options.signal);
      return outcomes;
    };
    const { fit, notes } = await (scoreFile === undefined ? run() : withScoreStore(folder, run));
    const results = fit.map((outcomes) => outcomes.map(resultOf));
    return {
      kind: "evaluate",
      version: VERSION,
      protocol,
      seed,
      repeats,
      folds: design.folds ?? null,
      gap: design.gap ?? null,
      costRatio: costRatio ?? null,
      budget: budget ?? null,
      confidence: confidence ?? null,
      files: projects.map(fileOf),
      results: results.flat(),
      summary: fit.map((outcomes, i) => summaryOf(results[i]!, outcomes)),
      comparisons: compareMethods(results.filter(([first]) => first!.method !== chosen.beside)),
      ...(options.importance && { importance: fit.flatMap(summariseImportance) }),
      notes: [
        data.notes,
        protocolNotes(protocol, data, decision, code.programs),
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
    'faultcast evaluate projects/ --method ./mine.mjs --program "forest=python3 forest.py" --scores scores.csv',
    "faultcast evaluate projects/ --protocol pairs-pooled --method tca-hybrid --set k=5,10,15 --dir study",
  ],
  run: evaluate,
});
