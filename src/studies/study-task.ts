import { setImmediate } from "node:timers/promises";
import { InputError } from "../base/errors.js";
import { groupBy } from "../base/group.js";
import { asLasting } from "../base/reuse.js";
import type { Project } from "../tables/project.js";
import { DECISION_OPTIONS } from "../methods/method-options.js";
import { loadModule, reviveRecipe } from "../methods/own/module.js";
import type { OwnCode } from "../methods/own/own-code.js";
import { MissingModule, type Recipe } from "../methods/recipe.js";
import type { TaskKind } from "../tasks/task.js";
import { trialRunner } from "./run-trial.js";
import { unpack } from "./study-project.js";
import { DESIGNS, isRecipe, MOST_FOLDS, type Arm, type Conditions, type Trial } from "./trial.js";

/** The hash is that of an attachment. */
export type NamedData = { readonly name: string; readonly hash: string };

/** Some trials with the same sources, in the order of their targets and then of their repeats. */
export type StudyTask = Conditions & {
  readonly sources: readonly NamedData[];
  readonly targets: readonly NamedData[];
  readonly arms: readonly Arm[];
  readonly trials: readonly { readonly target: number; readonly arm: number; readonly repeat: number }[];
  /** Set on this machine only. A task that brings it through Redis is refused. */
  readonly code?: OwnCode | undefined;
};

export const NO_CODE: OwnCode = { modules: [], programs: [] };

/** Gives an arm its own parts back, or throws `lacking(what)` if `code` does not hold what the arm names. */
function reviveArm(
  arm: Arm,
  code: OwnCode,
  modules: readonly Recipe[],
  lacking: (what: string) => string,
): Arm {
  const { recipe } = arm;
  if (!isRecipe(recipe)) {
    if (code.programs.some(({ sha256 }) => sha256 === recipe.sha256)) return arm;
    throw new InputError(lacking(`the program ${recipe.name}`));
  }
  try {
    return { ...arm, recipe: reviveRecipe(recipe, modules) };
  } catch (error) {
    throw error instanceof MissingModule
      ? new InputError(lacking(`the module ${recipe.module!.file}`))
      : error;
  }
}

async function reviveArms(
  { arms, code = NO_CODE }: StudyTask,
  lacking: (what: string) => string,
): Promise<Arm[]> {
  const needed = arms.some(({ recipe }) => "module" in recipe);
  const modules = await Promise.all(needed ? code.modules.map(loadModule) : []);
  return arms.map((arm) => reviveArm(arm, code, modules, lacking));
}

const notOnWorker = (what: string): string =>
  `A worker was not started with ${what} as it is here. Give every worker the same --method and --program, and the same files.`;

const changed = (what: string): string => `The files of ${what} changed while the study ran. Run it again.`;

/** Checks a task from another machine. `code` is all that it may run. */
export async function validateStudyTask(input: unknown, code: OwnCode): Promise<StudyTask> {
  const { z } = await import("zod");
  const whole = z.int().min(0);
  const hash = z.string().regex(/^[0-9a-f]{64}$/);
  const data = z.strictObject({ name: z.string(), hash });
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
    recipe: z.union([
      z.strictObject({ name: z.string(), sha256: hash }),
      z.custom<Recipe>((recipe) => isRecipe(Object(recipe))),
    ]),
    design: z.enum(DESIGNS),
    folds: z.int().min(1).max(MOST_FOLDS).optional(),
    gap: whole.optional(),
    detailed: z.boolean().optional(),
    importance: z.boolean().optional(),
    partsCopies: z.boolean().optional(),
  });
  const task = z
    .strictObject({
      seed: whole,
      decision,
      scored: z.boolean().optional(),
      sources: z.array(data),
      targets: z.array(data),
      arms: z.array(arm),
      trials: z.array(z.strictObject({ target: whole, arm: whole, repeat: whole })),
    })
    .refine(({ arms, trials }) => trials.every((trial) => trial.arm < arms.length), "A trial names no arm.")
    .refine(
      ({ targets, trials }) => trials.every((trial) => trial.target < targets.length),
      "A trial names no target.",
    )
    .parse(input);
  return { ...task, code, arms: await reviveArms({ ...task, code }, notOnWorker) };
}

const unpacked = new WeakMap<Uint8Array, Project>();

export const studyTask: TaskKind<StudyTask, Trial[]> = {
  name: "study",
  validate: (input) => validateStudyTask(input, NO_CODE),
  tidies: true,
  async run(task, { attachment, signal }) {
    const open = async ({ name, hash }: NamedData): Promise<Project> => {
      const bytes = await attachment(hash);
      if (unpacked.get(bytes)?.name !== name) {
        const project = asLasting(unpack(name, bytes));
        asLasting(project.x);
        unpacked.set(bytes, project);
      }
      return unpacked.get(bytes)!;
    };
    const sources = await Promise.all(task.sources.map(open));
    const arms = task.code ? await reviveArms(task, changed) : task.arms;
    const trials: Trial[] = [];
    for (const ofTarget of groupBy(task.trials, ({ target }) => target)) {
      const target = await open(task.targets[ofTarget[0]!.target]!);
      const runTrial = trialRunner(sources, target, task, { programs: task.code?.programs, signal });
      for (const { arm, repeat } of ofTarget) {
        signal?.throwIfAborted();
        trials.push(await runTrial(arms[arm]!, repeat));
        await setImmediate(); // On the main thread, this lets Ctrl-C through.
      }
    }
    return trials;
  },
};
