// What the running job reads, and the one file that its caller named. Every writer asks here, so none has to be told.
import { AsyncLocalStorage } from "node:async_hooks";
import { dirname, resolve } from "node:path";
import { findInput, realPath, refuseInput, type Input } from "./inputs.js";
import { checkWritable, makeFolder, writeFailure, writeWhole, type Content } from "./write-file.js";

export type JobFiles = {
  readonly inputs?: readonly Input[] | undefined;
  /** The file that the caller named for the result. It is replaced whoever wrote it, unless it is an input. */
  readonly out?: string | undefined;
  /** The folder that the job will make, and in which `out` may lie. */
  readonly dir?: string | undefined;
};

export type WriteOptions = {
  /** Files that must survive, under any of their names. `-` is standard input. */
  readonly inputs?: readonly string[];
};

type Job = { readonly inputs: Input[]; readonly out: string | undefined };

const running = new AsyncLocalStorage<Job>();
const inputsOfResults = new WeakMap<object, readonly Input[]>();

const currentInputs = (): readonly Input[] => running.getStore()?.inputs ?? [];

export const isInput = (path: string): boolean => findInput(path, currentInputs()) !== undefined;

export function isNamedOutput(path: string): boolean {
  const out = running.getStore()?.out;
  return out !== undefined && realPath(out) === realPath(path);
}

/** Throws if `path` is an input of the running job, or lies among git's own files. */
export function checkNotInput(path: string): void {
  try {
    refuseInput(path, currentInputs());
  } catch (error) {
    throw writeFailure(path, error);
  }
}

/** Adds to the running job's inputs, and throws if its output is one of them. */
export function spare(inputs: readonly Input[]): void {
  const job = running.getStore();
  for (const input of inputs) job?.inputs.push(input);
  if (job?.out !== undefined) checkNotInput(job.out);
}

/** Checks where a job will write, and then runs it. A job inside another shares its inputs. */
export async function withFiles<T>({ inputs = [], out, dir }: JobFiles, work: () => Promise<T>): Promise<T> {
  const outer = running.getStore();
  const job = { inputs: outer?.inputs ?? [], out: out ?? outer?.out };
  return running.run(job, () => {
    spare(inputs);
    if (dir) checkNotInput(dir);
    if (out !== undefined) {
      if (dir && resolve(dir) === dirname(resolve(out))) makeFolder(dir);
      checkWritable(out);
    }
    return work();
  });
}

/** Ties a result to the running job's inputs, so that a later call which saves it spares them too. */
export function rememberInputs(result: object): void {
  inputsOfResults.set(result, currentInputs());
}

/** What saving `result` must spare. */
export function inputsOf(result: object, { inputs = [] }: WriteOptions): Input[] {
  return [...inputs, ...(inputsOfResults.get(result) ?? [])];
}

/** Writes the file that the caller named. */
export async function writeOutput(path: string, content: Content): Promise<void> {
  checkNotInput(path);
  await writeWhole(path, content);
}
