import { setImmediate } from "node:timers/promises";
import type { BackEnd, Batch, Lane, RunnerOptions } from "./task.js";
import { lanesOf, openThreads } from "./thread-pool.js";

/** Runs tasks on the calling thread alone. */
export function openInline<Input, Output>(
  { kind, attachments }: Batch<Input, Output>,
  options: RunnerOptions,
): BackEnd<Input, Output> {
  const ending = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, ending.signal]) : ending.signal;
  const attachment = async (hash: string): Promise<Uint8Array> => {
    const bytes = attachments?.get(hash);
    if (!bytes) throw new Error(`The batch has no attachment ${hash}.`);
    return bytes;
  };
  const run = async (input: Input): Promise<Output> => {
    const output = await kind.run(input, { attachment, signal });
    await setImmediate(); // Lets signals and timers through, or nothing could abort the batch.
    return output;
  };
  return { lanes: [{ run }], close: async () => ending.abort() };
}

/** Runs them on the calling thread and on `jobs` − 1 others, which are not started before they get a task. */
export function openShared<Input, Output>(
  batch: Batch<Input, Output>,
  jobs: number,
  options: RunnerOptions,
): BackEnd<Input, Output> {
  const inline = openInline(batch, options);
  let threads: BackEnd<Input, Output> | undefined;
  const others = lanesOf(jobs - 1, (thread, input: Input) =>
    (threads ??= openThreads(batch.kind, batch.attachments, jobs - 1)).lanes[thread]!.run(input),
  );
  const [own, helpers] =
    batch.sharing!.startsOn === "the calling thread" ? [inline.lanes, others] : [others, inline.lanes];
  return {
    lanes: [...own, ...helpers.map((lane): Lane<Input, Output> => ({ ...lane, helps: true }))],
    close: () => Promise.all([inline.close(), threads?.close()]),
  };
}
