import { availableParallelism } from "node:os";
import { openInline, openShared } from "./calling-thread.js";
import type { BackEnd, Batch, Lane, RunnerOptions, TaskKind } from "./task.js";
import { openThreads } from "./thread-pool.js";

export type { Batch } from "./task.js";

export const threadCount = ({ jobs }: RunnerOptions): number => jobs ?? availableParallelism();

/** Starts the threads of a coming batch, so that they load while the caller reads its data. `shares` as in `Batch`. */
export function warmUp(
  kind: Pick<TaskKind<never, never>, "name" | "script">,
  options: RunnerOptions = {},
  { shares = false }: { readonly shares?: boolean } = {},
): void {
  // How many tasks there will be is not yet known, and an unused thread costs memory.
  const threads = Math.min(threadCount(options), 4);
  if (threads > 1 && options.redis === undefined)
    void openThreads(kind, undefined, threads - Number(shares)).close();
}

async function openBackEnd<Input, Output>(
  batch: Batch<Input, Output>,
  total: number,
  options: RunnerOptions,
): Promise<BackEnd<Input, Output>> {
  const threads = Math.min(threadCount(options), total);
  if (options.redis !== undefined && total > 0) {
    return (await import("./redis/send-tasks.js")).openRedis(options.redis, batch);
  }
  if (batch.small || threads <= 1) return openInline(batch, options);
  return batch.sharing
    ? openShared(batch, threads, options)
    : openThreads(batch.kind, batch.attachments, threads);
}

/** Readers can share it: an async generator queues their calls. */
async function* numbered<T>(items: Iterable<T> | AsyncIterable<T>): AsyncGenerator<[number, T]> {
  let index = 0;
  for await (const item of items) yield [index++, item];
}

/**
 * Runs a batch, and gives the outputs in the order of the inputs. The first failure, or the signal, stops
 * every running task. Either way, `onResult` has seen each finished task by the time this settles.
 */
export async function runTasks<Input, Output>(
  batch: Batch<Input, Output>,
  options: RunnerOptions = {},
): Promise<Output[]> {
  const { label, sharing, onResult } = batch;
  const { signal, onProgress } = options;
  const total = batch.total === undefined ? batch.inputs.length : batch.total;
  signal?.throwIfAborted();
  const backEnd = await openBackEnd(batch, total, options);

  const queue = numbered(batch.inputs);
  const outputs: Output[] = [];
  let [started, done, stopped] = [0, 0, false];
  let reported = Promise.resolve();
  const report = async (output: Output, index: number): Promise<void> => {
    outputs[index] = output;
    await onResult?.(output, index);
    onProgress?.({ label, done: ++done, total });
  };
  let onDrained = (): void => {};
  const drained = new Promise<void>((resolve) => (onDrained = resolve));
  const drive = async ({ run, reserve, helps }: Lane<Input, Output>): Promise<void> => {
    if (helps) {
      await Promise.race([Promise.allSettled([sharing!.helpComes]), drained]);
      if (started >= sharing!.helpUntil) return;
    }
    while (reserve === undefined || total - started > reserve) {
      signal?.throwIfAborted();
      started++;
      const next = await queue.next();
      if (next.done || stopped) return onDrained();
      const [index, input] = next.value;
      const output = await run(input);
      if (stopped) return;
      await (reported = reported.then(() => report(output, index)));
    }
  };

  let onAbort = (): void => {};
  try {
    const aborted = new Promise<never>((_, reject) => (onAbort = () => reject(signal!.reason)));
    signal?.addEventListener("abort", onAbort);
    if (total > 0) onProgress?.({ label, done, total });
    await Promise.race([Promise.all(backEnd.lanes.map(drive)), aborted]);
    if (done < total) onProgress?.({ label, done, total: done });
    return outputs;
  } finally {
    stopped = true;
    signal?.removeEventListener("abort", onAbort);
    // Not awaited, since the producer may be stuck as well.
    queue.return(undefined).catch(() => {});
    await Promise.allSettled([reported, backEnd.close()]);
  }
}
