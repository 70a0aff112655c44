import { basename, dirname, join } from "node:path";
import { InputError } from "../base/errors.js";
import { withFolderLock } from "../base/folder-lock.js";
import { spare, withFiles } from "../base/job-files.js";
import { BUILD } from "../base/package.js";
import { isSameFile } from "../base/write-file.js";
import { openStore } from "./json-store.js";
import { fileOf, type StudyProject } from "./study-project.js";
import { openRecord } from "./study-record.js";
import type { Trial } from "./trial.js";

/** Starts each stored key. Another build may compute otherwise, so its trials are kept but not used. */
const THIS_BUILD = `${BUILD}-`;

/** Finished trials, each under a key that hashes everything on which it depends. */
export type StudyFolder = {
  readonly finished: ReadonlyMap<string, Trial>;
  /** Where trials keep their scores, once a run asks for those. */
  readonly scores: string;
  readonly keep: (trials: Readonly<Record<string, Trial>>) => Promise<void>;
};

export type StudyRecord = {
  readonly study: string;
  readonly seed: number;
  readonly settings: object;
  readonly projects: readonly StudyProject[];
};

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

function openTasks(dir: string): StudyFolder {
  const tasks = openStore<Record<string, Trial>>(join(dir, "tasks"));
  const finished = new Map<string, Trial>();
  for (const [stored, trial] of tasks.names.flatMap((name) => Object.entries(tasks.read(name) ?? {}))) {
    const key = stored.slice(THIS_BUILD.length);
    // A trial that was run again for its scores is there twice.
    if (stored.startsWith(THIS_BUILD) && !finished.get(key)?.scoreFile) finished.set(key, trial);
  }
  return {
    finished,
    scores: join(dir, "tasks", "scores"),
    async keep(trials) {
      await tasks.write(
        Object.fromEntries(Object.entries(trials).map(([key, trial]) => [THIS_BUILD + key, trial])),
      );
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
      const result = await work(openTasks(dir));
      await writeRecord((await publish(result, dir)).map((path) => basename(path)));
      return result;
    }),
  );
}
