import type { Progress, RunnerOptions } from "./runner-options.js";

export type { Progress, RunnerOptions };

/**
 * A kind of work that the runner can hand to a thread or to another machine. Inputs and outputs are JSON.
 * `src/operations/task-kinds.ts` lists every kind, so that a worker can find it by name.
 */
export type TaskKind<Input, Output> = {
  readonly name: string;
  /** Checks an input that came from another machine, and throws if it is not one of this kind's. */
  readonly validate: (input: unknown) => Promise<Input>;
  readonly run: (input: Input, context: TaskContext) => Output | Promise<Output>;
  /** Its tasks start processes or make files, so a stopped one gets a moment to heed its signal and tidy up. */
  readonly tidies?: boolean;
  /** The script that serves this kind on a thread, if that is not the package's own. */
  readonly script?: string;
};

export type TaskContext = {
  /** The bytes of an attachment. Within a run, a worker gets the same object for the same hash. */
  readonly attachment: (hash: string) => Promise<Uint8Array>;
  /** Aborts when the batch no longer wants the task, and at its end. A thread's tasks of one batch share it. */
  readonly signal: AbortSignal;
};

/**
 * Lets two batches run side by side on one set of jobs. Each starts on threads of its own, which then compile only its
 * code, and is helped by the other's once they are free.
 */
export type Sharing = {
  readonly startsOn: "the calling thread" | "the other threads";
  /** Settles when the other batch has ended. */
  readonly helpComes?: Promise<unknown> | undefined;
  /** Once this many tasks have started, too little is left for a helper to make up for loading the code. */
  readonly helpUntil: number;
};

export type Batch<Input, Output> = {
  readonly kind: TaskKind<Input, Output>;
  /** What the progress bar says. */
  readonly label: string;
  /** Data that many tasks share, by the SHA-256 of its bytes. It travels to each worker once. */
  readonly attachments?: ReadonlyMap<string, Uint8Array>;
  /** The whole batch costs less than starting threads (about 100 ms), so the calling thread runs it. */
  readonly small?: boolean;
  /** With this, the calling thread counts as one of the jobs, and works too. */
  readonly sharing?: Sharing;
  /** Called, and awaited, as each task ends. Calls never overlap. */
  readonly onResult?: (output: Output, index: number) => void | Promise<void>;
} & (
  | {
      /** Started in this order, so the longest belong first. */
      readonly inputs: readonly Input[];
      readonly total?: undefined;
    }
  | {
      /** Read only as fast as the workers need them. */
      readonly inputs: AsyncIterable<Input>;
      /** How many to expect, which sizes the pool and the progress bar. */
      readonly total: number;
    }
);

/** Somewhere to run the tasks of one batch. */
export type BackEnd<Input, Output> = {
  /** Each lane takes one task at a time. */
  readonly lanes: readonly Lane<Input, Output>[];
  /** Stops whatever still runs, and leaves nothing that keeps the process alive. */
  readonly close: () => Promise<unknown>;
};

export type Lane<Input, Output> = {
  readonly run: (input: Input) => Promise<Output>;
  /** It takes a task only while more than this many wait. */
  readonly reserve?: number;
  /** It belongs to a helper, which comes late or not at all. */
  readonly helps?: boolean;
};

export type AnyTaskKind = Omit<TaskKind<unknown, unknown>, "run"> & Pick<TaskKind<never, unknown>, "run">;

export type TaskKinds = Readonly<Record<string, () => Promise<AnyTaskKind>>>;
