import { InputError } from "../base/errors.js";
import { groupBy } from "../base/group.js";
import { hashJson } from "../base/json.js";
import { sum } from "../math/vector.js";
import { loadModule } from "../methods/own/module.js";
import type { OwnCode } from "../methods/own/own-code.js";
import { hashCommand } from "../methods/own/program.js";
import { hasOwnParts } from "../methods/recipe.js";
import { runTasks, threadCount } from "../tasks/run-tasks.js";
import { checkRuns, runsOf, type Split } from "./protocols.js";
import type { ScoreStore } from "./score-file.js";
import { areQuick, bundleBySources, costOf, shapeTasks, sharesFit } from "./shape-tasks.js";
import type { StudyFolder } from "./study-folder.js";
import type { StudyOptions } from "./study-options.js";
import { NO_CODE, studyTask, type NamedData, type StudyTask } from "./study-task.js";
import { isRecipe, type Arm, type Conditions, type Trial } from "./trial.js";

/** One arm on one split. Entries with the same `split` object share their work. */
export type Entry = { readonly split: Split; readonly arm: Arm; readonly repeats: number };

export type Study = Conditions & {
  readonly label: string;
  readonly entries: readonly Entry[];
  readonly folder: StudyFolder | null;
  /** Where each trial's scores go, if they are wanted. */
  readonly scores?: ScoreStore | undefined;
  readonly code?: OwnCode;
};

/** How many workers to plan for when they are on other machines. */
const REMOTE_LANES = 16;
/** Below this cost, starting threads takes longer than the work. */
const SMALL_COST = 5000;

type Slot = {
  readonly entry: Entry;
  readonly repeat: number;
  readonly key: string;
  trial: Trial | undefined;
};

const named = ({ name, hash }: NamedData): NamedData => ({ name, hash });

/** A trial's key covers the seed, decision, data, recipe, design and repeat. */
function slotsOf({ entries, folder, scores, seed, decision }: Study): Slot[][] {
  const hashes = new Map<object, string>();
  const hashOnce = (owner: object, content: () => unknown): string =>
    hashes.get(owner) ?? hashes.set(owner, hashJson(content()).slice(0, 32)).get(owner)!;
  return entries.map((entry) => {
    const { split, arm, repeats } = entry;
    const data =
      folder && hashOnce(split, () => ({ sources: split.sources.map(named), target: named(split.target) }));
    const method = folder && hashOnce(arm, () => [seed, decision, arm]);
    return Array.from({ length: repeats }, (_, repeat) => {
      const key = `${data}-${method}-${repeat}`;
      const trial = folder?.finished.get(key);
      return {
        entry,
        repeat,
        key,
        trial: !scores || scores.read(trial?.scoreFile ?? "") ? trial : undefined,
      };
    });
  });
}

const costOfSlot = ({ entry }: Slot): number => costOf(entry.split, entry.arm);

const splitOfSlot = ({ entry }: Slot): Split => entry.split;

const isOwn = ({ recipe }: Arm): boolean => !isRecipe(recipe) || hasOwnParts(recipe);

const roundsOf = (slots: readonly Slot[]): Slot[][] => groupBy(slots, ({ repeat }) => repeat);

function taskOf(
  slots: readonly Slot[],
  { seed, decision, scores }: Study,
  code: OwnCode | undefined,
): StudyTask {
  const arms = [...new Set(slots.map(({ entry }) => entry.arm))];
  const targets = [...new Set(slots.map(({ entry }) => entry.split.target))];
  const trials = slots.map(({ entry, repeat }) => ({
    target: targets.indexOf(entry.split.target),
    arm: arms.indexOf(entry.arm),
    repeat,
  }));
  const sources = slots[0]!.entry.split.sources.map(named);
  const task = { seed, decision, sources, targets: targets.map(named), arms, trials };
  return { ...task, ...(scores && { scored: true }), ...(code && arms.some(isOwn) && { code }) };
}

/** The arms whose parts exist only in the caller's memory. No hash names them, so they neither travel nor are kept. */
async function armsInMemory({ entries, code = NO_CODE }: Study): Promise<Set<Arm>> {
  const hashes = (await Promise.all(code.modules.map(loadModule))).flatMap(
    ({ module }) => module?.sha256 ?? [],
  );
  const isInMemory = ({ recipe }: Arm): boolean =>
    isRecipe(recipe) && hasOwnParts(recipe) && !hashes.includes(recipe.module?.sha256 ?? "");
  return new Set([...new Set(entries.map(({ arm }) => arm))].filter(isInMemory));
}

/** False once the files that a program's command names have changed, since its trials then belong to neither version. */
function isCurrent({ recipe }: Arm, { programs }: OwnCode = NO_CODE): boolean {
  return isRecipe(recipe) || programs.some(({ command }) => hashCommand(command) === recipe.sha256);
}

/** Runs the trials that the folder lacks, and gives each entry's trials in the order of their repeats. */
export async function runStudy(study: Study, options: StudyOptions): Promise<Map<Entry, Trial[]>> {
  const { entries, folder, scores, label } = study;
  checkRuns(sum(entries.map(({ arm, repeats }) => repeats * runsOf(arm))));
  const inMemory = await armsInMemory(study);
  const isRemote = options.redis !== undefined;
  for (const { recipe } of isRemote ? inMemory : [])
    throw new InputError(
      `${recipe.name} has parts of your own. To send it through Redis, give it as a module's path.`,
    );
  const slots = slotsOf(study);
  const all = slots.flat();
  const open = all.filter(({ trial }) => !trial);
  if (open.length < all.length) options.onResume?.(all.length - open.length, all.length);

  // The user's code runs first and a trial at a time, so that its failure shows at once and costs no other trial.
  const own = open.filter(({ entry }) => isOwn(entry.arm));
  const builtIn = groupBy(
    open.filter(({ entry }) => !isOwn(entry.arm)),
    splitOfSlot,
  );
  const lanes = isRemote ? REMOTE_LANES : threadCount(options);
  const isShared = (ofSplit: Slot[]): boolean =>
    ofSplit.every(({ entry }) => sharesFit(entry.arm, study.decision));
  const shaped = shapeTasks(builtIn.filter((ofSplit) => !isShared(ofSplit)).map(roundsOf), costOfSlot, lanes);
  const bundles = bundleBySources(builtIn.filter(isShared), splitOfSlot);
  const tasks = [...own.map((slot) => [slot]), ...shaped, ...bundles];
  const isSmall =
    own.length === 0 && sum(shaped.flat().map(costOfSlot)) < SMALL_COST && areQuick(bundles, splitOfSlot);
  const splits = new Set(open.map(splitOfSlot));
  const projects = [...splits].flatMap(({ target, sources }) => [target, ...sources]);

  const finish = async (trials: Trial[], done: readonly Slot[]): Promise<void> => {
    for (const [i, { scores: made, ...trial }] of trials.entries()) {
      // In place, since the runner holds each task's output to the end.
      done[i]!.trial = trials[i] = made ? { ...trial, scoreFile: await scores!.write(made) } : trial;
    }
    if (!folder) return;
    // A refusal may be this machine's, as for want of memory, so the next run tries again.
    const kept = done.filter(
      ({ trial, entry: { arm } }) =>
        trial!.refusal === undefined && !inMemory.has(arm) && isCurrent(arm, study.code),
    );
    if (kept.length > 0) await folder.keep(Object.fromEntries(kept.map(({ key, trial }) => [key, trial!])));
  };
  await runTasks(
    {
      kind: studyTask,
      label,
      inputs: tasks.map((task) => taskOf(task, study, isRemote ? undefined : study.code)),
      attachments: new Map(projects.map(({ hash, bytes }) => [hash, bytes])),
      small: inMemory.size > 0 || isSmall,
      onResult: (trials, index) => finish(trials, tasks[index]!),
    },
    options,
  );
  return new Map(entries.map((entry, i) => [entry, slots[i]!.map(({ trial }) => trial!)]));
}
