import { setImmediate } from "node:timers/promises";
import type { Project } from "../tables/project.js";
import { DECISION_OPTIONS } from "../methods/method-options.js";
import { validateRecipe } from "../methods/recipe.js";
import type { TaskKind } from "../tasks/task.js";
import { trialRunner } from "./run-trial.js";
import { unpack } from "./study-project.js";
import { DESIGNS, type Arm, type Conditions, type Trial } from "./trial.js";

/** The hash is that of an attachment. */
type NamedData = { readonly name: string; readonly hash: string };

/** Some trials on one split, in the order of their repeats. */
export type StudyTask = Conditions & {
  readonly sources: readonly NamedData[];
  readonly target: NamedData;
  readonly arms: readonly Arm[];
  readonly trials: readonly { readonly arm: number; readonly repeat: number }[];
};

async function validate(input: unknown): Promise<StudyTask> {
  const { z } = await import("zod");
  const whole = z.int().min(0);
  const data = z.strictObject({ name: z.string(), hash: z.string().regex(/^[0-9a-f]{64}$/) });
  const setting = (name: keyof typeof DECISION_OPTIONS) =>
    z
      .number()
      .refine((value) => DECISION_OPTIONS[name].type.holds(value, name))
      .optional();
  const decision = z.strictObject({
    costRatio: setting("costRatio"),
    budget: setting("budget"),
    confidence: setting("confidence"),
  });
  const arm = z.strictObject({
    recipe: z.unknown().transform(validateRecipe),
    design: z.enum(DESIGNS),
    detailed: z.boolean().optional(),
    partsCopies: z.boolean().optional(),
  });
  return z
    .strictObject({
      seed: whole,
      decision,
      sources: z.array(data),
      target: data,
      arms: z.array(arm),
      trials: z.array(z.strictObject({ arm: whole, repeat: whole })),
    })
    .refine(({ arms, trials }) => trials.every((trial) => trial.arm < arms.length), "A trial names no arm.")
    .parse(input);
}

const unpacked = new WeakMap<Uint8Array, Project>();

export const studyTask: TaskKind<StudyTask, Trial[]> = {
  name: "study",
  validate,
  async run(task, { attachment }) {
    const open = async ({ name, hash }: NamedData): Promise<Project> => {
      const bytes = await attachment(hash);
      if (unpacked.get(bytes)?.name !== name) unpacked.set(bytes, unpack(name, bytes));
      return unpacked.get(bytes)!;
    };
    const [target, ...sources] = await Promise.all([task.target, ...task.sources].map(open));
    const runTrial = trialRunner(sources, target!, task);
    const trials: Trial[] = [];
    for (const { arm, repeat } of task.trials) {
      trials.push(runTrial(task.arms[arm]!, repeat));
      await setImmediate(); // On the main thread, this lets Ctrl-C through.
    }
    return trials;
  },
};
