import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../base/errors.js";
import { withFolderLock } from "../base/folder-lock.js";
import { spare, withFiles } from "../base/job-files.js";
import { sha256Of } from "../base/own-files.js";
import { BUILD } from "../base/package.js";
import { isSameFile, makeFolder, writeWhole } from "../base/write-file.js";
import { fileOf, type StudyProject } from "./study-project.js";
import { openRecord } from "./study-record.js";
import type { Trial } from "./trial.js";

const TASKS = "tasks";
/** Starts each stored key. Another build may compute otherwise, so its trials are kept but not used. */
const THIS_BUILD = `${BUILD}-`;

/** Finished trials, each under a key that hashes everything on which it depends. */
export type StudyFolder = {
  readonly finished: ReadonlyMap<string, Trial>;
  readonly keep: (trials: Readonly<Record<string, Trial>>) => Promise<void>;
};

export type StudyRecord = {
  readonly study: string;
  readonly seed: number;
  readonly settings: object;
  readonly projects: readonly StudyProject[];
};

/** A task's file is named by its content, so any damage shows. */
const nameOf = (content: string | Uint8Array): string => `${sha256Of(content).slice(0, 32)}.json`;

/** Writes a result's report into a folder, and gives the files' paths. */
export type Publish<Result> = (result: Result, dir: string) => Promise<readonly string[]>;

function refuseDataFolder(dir: string, projects: readonly StudyProject[]): void {
  const input = projects.find(({ data }) => data.path !== null && isSameFile(dirname(data.path), dir));
  if (input) {
    throw new InputError(
      `${dir} holds the input ${input.data.path}, and a study's tables must not mix with its data. Give --dir a folder of its own.`,
    );
  }
}

function readFinished(tasks: string): Map<string, Trial> {
  const finished = new Map<string, Trial>();
  for (const name of readdirSync(tasks)) {
    const path = join(tasks, name);
    // A kill in mid-write leaves one of these behind.
    if (/^\.faultcast-.*\.tmp$/.test(name)) rmSync(path, { force: true });
    if (!/^[0-9a-f]{32}\.json$/.test(name)) continue;
    const content = readFileSync(path);
    if (nameOf(content) !== name) continue;
    const trials = JSON.parse(content.toString()) as Record<string, Trial>;
    for (const [key, trial] of Object.entries(trials)) {
      if (key.startsWith(THIS_BUILD)) finished.set(key.slice(THIS_BUILD.length), trial);
    }
  }
  return finished;
}

function openTasks(tasks: string): StudyFolder {
  makeFolder(tasks);
  return {
    finished: readFinished(tasks),
    keep(trials) {
      const stored = Object.entries(trials).map(([key, trial]) => [THIS_BUILD + key, trial]);
      const content = JSON.stringify(Object.fromEntries(stored));
      return writeWhole(join(tasks, nameOf(content)), content);
    },
  };
}

/** Runs `work` and publishes its result, with the folder to itself. Without `dir`, nothing is kept. */
export async function withStudyFolder<Result>(
  { dir, publish }: { readonly dir: string | undefined; readonly publish: Publish<Result> },
  { projects, ...study }: StudyRecord,
  work: (folder: StudyFolder | null) => Promise<Result>,
): Promise<Result> {
  const inputs = projects.flatMap(({ data }) => data.path ?? []);
  if (dir === undefined) {
    spare(inputs);
    return work(null);
  }
  refuseDataFolder(dir, projects);
  return withFiles({ inputs, dir }, () =>
    withFolderLock(dir, async () => {
      const writeRecord = await openRecord(dir, { ...study, files: projects.map(fileOf) });
      const result = await work(openTasks(join(dir, TASKS)));
      await writeRecord((await publish(result, dir)).map((path) => basename(path)));
      return result;
    }),
  );
}
