import { join } from "node:path";
import { InputError } from "../../base/errors.js";
import { VERSION } from "../../base/package.js";
import { listNames } from "../../base/text.js";
import { fetchFamily } from "../../tables/fetch-data.js";
import { unreadable } from "../../tables/formats/read-table.js";
import { listFolder, TABLE_EXTENSION } from "../../tables/list-tables.js";
import { mergeNotes } from "../../tables/project.js";
import { readProjects } from "../../tables/read-project.js";
import { warmUp } from "../../tasks/run-tasks.js";
import { runStudy, type Entry } from "../run-study.js";
import { withStudyFolder, type Publish } from "../study-folder.js";
import { checkStudyOptions, type StudyOptions } from "../study-options.js";
import { fileOf, studyProject } from "../study-project.js";
import { studyTask } from "../study-task.js";
import { across, refusalOf, resultOf } from "../summarise.js";
import { otherData, repeatedRows } from "./paper-data.js";
import type { Paper } from "./paper.js";
import type { ReproduceResult } from "./reproduce-result.js";
import { tcaHybrid } from "./tca-hybrid.js";
import { tcsboostHs } from "./tcsboost-hs.js";

export type ReproduceOptions = StudyOptions & {
  readonly paper: ReproduceResult["kind"];
  /** The folder that holds the study's files; others there are ignored. Without it, they are downloaded. */
  readonly data?: string;
};

const PAPERS: Readonly<Record<ReproduceResult["kind"], Paper>> = {
  "tca-hybrid": tcaHybrid,
  "tcsboost-hs": tcsboostHs,
};

/** The path of each project. Where a folder holds one in several formats, CSV wins: the papers' files are CSV. */
async function findFiles(folder: string, { projects, family }: Paper): Promise<string[]> {
  const names = await listFolder(folder).catch((cause: unknown) => Promise.reject(unreadable(folder, cause)));
  const found = projects.map((project) => {
    const own = names.filter(
      (name) =>
        TABLE_EXTENSION.test(name) &&
        name.replace(TABLE_EXTENSION, "").toLowerCase() === project.toLowerCase(),
    );
    return own.find((name) => /\.csv$/i.test(name)) ?? own[0];
  });
  const missing = projects.filter((_, i) => found[i] === undefined).map((project) => project.toLowerCase());
  if (missing.length === 0) return found.map((name) => join(folder, name!));
  throw new InputError(
    `${folder} has no table named ${listNames(missing, 15, "or")}. Leave out --data to download the ${family} files.`,
  );
}

export async function runReproduction(
  options: ReproduceOptions,
  publish?: Publish<ReproduceResult>,
): Promise<ReproduceResult> {
  const { dir, signal, onProgress } = options;
  if (!Object.hasOwn(PAPERS, options.paper)) {
    const papers = listNames(Object.keys(PAPERS), Infinity, "or");
    throw new InputError(`There is no paper ${JSON.stringify(options.paper)} to reproduce. Use ${papers}.`);
  }
  const paper = PAPERS[options.paper];
  const { seed, repeats } = checkStudyOptions(options, paper.repeats);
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
  return withStudyFolder({ dir, publish }, record, async (folder) => {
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
