import { groupBy } from "../base/group.js";
import { hashJson } from "../base/json.js";
import { sum } from "../math/vector.js";
import { runTasks, threadCount } from "../tasks/run-tasks.js";
import { checkRuns, runsOf, type Split } from "./protocols.js";
import { costOf, shapeTasks } from "./shape-tasks.js";
import type { StudyFolder } from "./study-folder.js";
import type { StudyOptions } from "./study-options.js";
import { studyTask, type StudyTask } from "./study-task.js";
import type { Arm, Conditions, Trial } from "./trial.js";

/** One arm on one split. Entries with the same `split` object share their work. */
export type Entry = { readonly split: Split; readonly arm: Arm; readonly repeats: number };

export type Study = Conditions & {
  readonly label: string;
  readonly entries: readonly Entry[];
  readonly folder: StudyFolder | null;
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

function namedData({ sources, target }: Split): Pick<StudyTask, "sources" | "target"> {
  const [own, ...others] = [target, ...sources].map(({ name, hash }) => ({ name, hash }));
  return { sources: others, target: own! };
}

/** A trial's key covers the seed, decision, data, recipe, design and repeat. */
function slotsOf({ entries, folder, seed, decision }: Study): Slot[][] {
  const hashes = new Map<object, string>();
  const hashOnce = (owner: object, content: () => unknown): string =>
    hashes.get(owner) ?? hashes.set(owner, hashJson(content()).slice(0, 32)).get(owner)!;
  return entries.map((entry) => {
    const { split, arm, repeats } = entry;
    const data = folder && hashOnce(split, () => namedData(split));
    const method = folder && hashOnce(arm, () => [seed, decision, arm]);
    return Array.from({ length: repeats }, (_, repeat) => {
      const key = `${data}-${method}-${repeat}`;
      return { entry, repeat, key, trial: folder?.finished.get(key) };
    });
  });
}

const costOfSlot = ({ entry }: Slot): number => costOf(entry.split, entry.arm.design);

const roundsOf = (slots: readonly Slot[]): Slot[][] => groupBy(slots, ({ repeat }) => repeat);

function taskOf(slots: readonly Slot[], { seed, decision }: Conditions): StudyTask {
  const arms = [...new Set(slots.map(({ entry }) => entry.arm))];
  const trials = slots.map(({ entry, repeat }) => ({ arm: arms.indexOf(entry.arm), repeat }));
  return { seed, decision, ...namedData(slots[0]!.entry.split), arms, trials };
}

/** Runs the trials that the folder lacks, and gives each entry's trials in the order of their repeats. */
export async function runStudy(study: Study, options: StudyOptions): Promise<Map<Entry, Trial[]>> {
  const { entries, folder, label } = study;
  checkRuns(sum(entries.map(({ arm, repeats }) => repeats * runsOf(arm.design))));
  const slots = slotsOf(study);
  const all = slots.flat();
  const open = all.filter(({ trial }) => !trial);
  if (open.length < all.length) options.onResume?.(all.length - open.length, all.length);
  const lanes = options.redis === undefined ? threadCount(options) : REMOTE_LANES;
  const tasks = shapeTasks(groupBy(open, ({ entry }) => entry.split).map(roundsOf), costOfSlot, lanes);
  const splits = new Set(open.map(({ entry }) => entry.split));
  const projects = [...splits].flatMap(({ target, sources }) => [target, ...sources]);
  await runTasks(
    {
      kind: studyTask,
      label,
      inputs: tasks.map((task) => taskOf(task, study)),
      attachments: new Map(projects.map(({ hash, bytes }) => [hash, bytes])),
      small: sum(open.map(costOfSlot)) < SMALL_COST,
      async onResult(trials, index) {
        const done = tasks[index]!;
        done.forEach((slot, i) => (slot.trial = trials[i]));
        // A refusal may be this machine's, as for want of memory, so the next run tries again.
        const kept = done.filter(({ trial }) => trial!.refusal === undefined);
        if (!folder || kept.length === 0) return;
        await folder.keep(Object.fromEntries(kept.map(({ key, trial }) => [key, trial!])));
      },
    },
    options,
  );
  return new Map(entries.map((entry, i) => [entry, slots[i]!.map(({ trial }) => trial!)]));
}
