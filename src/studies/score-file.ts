// `--scores`. Trials end in any order, so their scores wait on disk, and only one trial's are in memory at a time.
import { createReadStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { EnvironmentError, InputError } from "../base/errors.js";
import { LOCK_FILE } from "../base/folder-lock.js";
import { realPath } from "../base/inputs.js";
import { isNamedOutput, withFiles, writeOutput } from "../base/job-files.js";
import { LEDGER_FILE } from "../base/ledger.js";
import { csvChunks, type CsvCell } from "../tables/write-csv.js";
import { openStore, type JsonStore } from "./json-store.js";
import { isReportFile } from "./report-files.js";
import type { StudyFolder } from "./study-folder.js";
import { RECORD } from "./study-record.js";
import type { Outcome } from "./summarise.js";
import type { FoldScores } from "./trial.js";

export type ScoreStore = JsonStore<readonly FoldScores[]>;

const HEADER = ["method", "source", "target", "repeat", "fold", "row", "id", "score", "flagged", "defective"];

/** Whether writing here loses nothing but earlier scores. A pipe or a device holds nothing to lose. */
async function isReplaceable(path: string): Promise<boolean> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size === 0) return true;
  const start = await text(createReadStream(path, { end: HEADER.join().length + 8 }));
  return start.split(/\r?\n/)[0] === HEADER.join();
}

/** Throws now what writing the file would throw later, or if something else is to be written there. */
export async function checkScoreFile(path: string, dir: string | undefined): Promise<void> {
  if (isNamedOutput(path))
    throw new InputError(`--scores and --out both name ${path}. Give each its own file.`);
  const name = basename(realPath(path));
  const inStudy = dir !== undefined && dirname(realPath(path)) === realPath(dir);
  if (inStudy && ([RECORD, LEDGER_FILE, LOCK_FILE, "tasks"].includes(name) || isReportFile("evaluate", name)))
    throw new InputError(`The study writes ${path} itself. Give --scores another name.`);
  await withFiles({ out: path, dir }, async () => {});
  if (!(await isReplaceable(path)))
    throw new InputError(
      `Will not replace ${path}: it holds no earlier scores. Give --scores another name, or remove it.`,
    );
}

/** Runs `work` with the study folder's store of scores, or else with one that is removed afterwards. */
export async function withScoreStore<T>(
  folder: StudyFolder | null,
  work: (store: ScoreStore) => Promise<T>,
): Promise<T> {
  if (folder) return work(openStore(folder.scores));
  const temporary = mkdtempSync(join(tmpdir(), "faultcast-scores-"));
  const tidy = (): void => rmSync(temporary, { recursive: true, force: true });
  process.once("exit", tidy);
  try {
    return await work(openStore(temporary));
  } finally {
    process.off("exit", tidy);
    tidy();
  }
}

function* scoredRows(
  outcomes: readonly Outcome[],
  store: ScoreStore,
  signal?: AbortSignal,
): Generator<CsvCell[]> {
  for (const [{ arm, split }, trials] of outcomes) {
    const { ids, labels } = split.target.data;
    for (const [repeat, { scoreFile }] of trials.entries()) {
      signal?.throwIfAborted();
      const folds = scoreFile === undefined ? [] : store.read(scoreFile);
      if (!folds)
        throw new EnvironmentError("A trial's scores were removed while the study ran. Run it again.");
      for (const { fold, rows, scores, flagged } of folds) {
        const run = [arm.recipe.name, split.source, split.target.name, repeat + 1, fold + 1];
        for (const [i, row] of rows.entries())
          yield [...run, row + 1, ids[row], scores[i], flagged?.[i], Number(labels![row])];
      }
    }
  }
}

export function writeScoreFile(
  path: string,
  outcomes: readonly Outcome[],
  store: ScoreStore,
  signal?: AbortSignal,
): Promise<void> {
  return writeOutput(path, csvChunks(HEADER, scoredRows(outcomes, store, signal)));
}
