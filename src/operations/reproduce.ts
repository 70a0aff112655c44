import { InputError } from "../base/errors.js";
import type { Given, Options, Settled } from "../base/options/option.js";
import { choice, path } from "../base/options/types.js";
import { VERSION } from "../base/package.js";
import { findFiles, otherData, repeatedRows } from "../papers/paper-data.js";
import { tcaHybrid } from "../papers/tca-hybrid/plan.js";
import type { TcaReproduction } from "../papers/tca-hybrid/result.js";
import { tcsboostHs } from "../papers/tcsboost-hs/plan.js";
import type { TcsboostReproduction } from "../papers/tcsboost-hs/result.js";
import { runStudy, type Entry } from "../studies/run-study.js";
import { withStudyFolder } from "../studies/study-folder.js";
import { STUDY_OPTIONS } from "../studies/study-options.js";
import { fileOf, studyProject } from "../studies/study-project.js";
import { studyTask } from "../studies/study-task.js";
import { across, refusalOf, resultOf } from "../studies/summarise.js";
import { fetchFamily } from "../tables/fetch-data.js";
import { mergeNotes } from "../tables/project.js";
import { readProjects } from "../tables/read-project.js";
import { warmUp } from "../tasks/run-tasks.js";
import { defineOperation } from "./operation.js";
import { RANKING_OUTPUT_OPTIONS } from "./output-options.js";
import { saveReport } from "./render.js";

export type ReproduceResult = TcaReproduction | TcsboostReproduction;

const PAPERS = { "tca-hybrid": tcaHybrid, "tcsboost-hs": tcsboostHs };

const OPTIONS = {
  paper: {
    type: choice("paper", Object.keys(PAPERS) as ReproduceResult["kind"][]),
    help: "the paper",
    argument: true,
    required: true,
  },
  data: {
    type: path("folder"),
    help: "the folder that holds the study's files (default: download them)",
    reads: "tables",
  },
  ...STUDY_OPTIONS,
  repeats: { ...STUDY_OPTIONS.repeats, help: `${STUDY_OPTIONS.repeats.help} (default: as in the paper)` },
  dir: { ...STUDY_OPTIONS.dir, required: "command" },
  ...RANKING_OUTPUT_OPTIONS,
} as const satisfies Options;

export type ReproduceOptions = Given<typeof OPTIONS>;

async function reproduce(options: Settled<typeof OPTIONS>): Promise<ReproduceResult> {
  const paper = PAPERS[options.paper];
  const { dir, seed, repeats = paper.repeats, signal, onProgress } = options;
  const origin =
    options.data === undefined
      ? await fetchFamily(paper.family, { signal, onProgress })
      : { folder: options.data, notes: [] };
  const paths = await findFiles(origin.folder, paper);
  warmUp(studyTask, options);
  const read = await readProjects(paths);
  const projects = paper.projects.map((name, i) => studyProject(read[i]!, name, name));
  const { entries: own, folded, conclude } = await paper.plan(projects, { seed, repeats });
  const arm = { ...folded.entries[0]!.arm, partsCopies: false };
  const together = folded.entries.map((entry) => ({ ...entry, arm }));
  const entries = [...own, ...together];

  const settings = { repeats, arms: [...new Set(entries.map((entry) => entry.arm))] };
  const record = { study: options.paper, seed, settings, projects };
  return withStudyFolder<ReproduceResult>({ dir, publish: saveReport }, record, async (folder) => {
    const trials = await runStudy({ label: "Reproducing", entries, folder, seed, decision: {} }, options);
    const refusal = [...trials].map(refusalOf).find(Boolean);
    if (refusal) throw new InputError(refusal);
    const conclusion = conclude((entry) => trials.get(entry)!);
    const aucOf = (some: readonly Entry[]): number | null =>
      across(
        some.map((entry) => resultOf([entry, trials.get(entry)!])),
        "mean",
      ).auc;
    return {
      ...conclusion,
      version: VERSION,
      seed,
      repeats,
      files: projects.map(fileOf),
      otherData: otherData(projects, paper.checksums),
      copies: {
        rows: repeatedRows(projects),
        model: folded.model,
        aucParted: aucOf(folded.entries),
        aucTogether: aucOf(together),
      },
      notes: [...origin.notes, ...mergeNotes(read), ...conclusion.notes],
    };
  });
}

export const operation = defineOperation({
  options: OPTIONS,
  examples: [
    "faultcast reproduce tca-hybrid --dir tca",
    "faultcast reproduce tcsboost-hs --data jureczko/ --dir tcsboost",
  ],
  run: reproduce,
  lastNote: ({ dir }) => `The report and its tables are in ${dir}.`,
});
