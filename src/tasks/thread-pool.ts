import { packageFile } from "../base/package.js";
import type { BackEnd, Lane, TaskKind } from "./task.js";
import { Thread } from "./thread.js";

type Served = Pick<TaskKind<unknown, unknown>, "name" | "script" | "tidies">;

/** A thread waits this long for another batch, which then finds its code loaded and optimised. */
const IDLE_MS = 3000;

/** Within the time that the command allows after Ctrl-C. */
const TIDY_MS = 300;

const idle = new Map<Thread, NodeJS.Timeout>();

function takeThread({ script = packageFile("dist", "worker.js") }: Served): Thread {
  for (const [thread, timer] of idle) {
    if (thread.script !== script || !thread.isFree) continue;
    clearTimeout(timer);
    idle.delete(thread);
    return thread;
  }
  return new Thread(script);
}

async function releaseThread(thread: Thread, { tidies }: Served): Promise<void> {
  if (!thread.isFree) return thread.stop(tidies ? TIDY_MS : 0);
  thread.end();
  const retire = (): void => {
    idle.delete(thread);
    void thread.stop();
  };
  idle.set(thread, setTimeout(retire, IDLE_MS).unref());
}

/** A lane for each thread, and then a second one that keeps its next task waiting. */
export function lanesOf<Input, Output>(
  count: number,
  runOn: (thread: number, input: Input) => Promise<Output>,
): Lane<Input, Output>[] {
  const lanes = Array.from({ length: count }, (_, thread) => ({
    run: (input: Input) => runOn(thread, input),
  }));
  // Near the end, a waiting task is better left to the first free thread.
  return [...lanes, ...lanes.map((lane) => ({ ...lane, reserve: 4 * count }))];
}

export function openThreads<Input, Output>(
  kind: Served,
  attachments: ReadonlyMap<string, Uint8Array> | undefined,
  count: number,
): BackEnd<Input, Output> {
  const threads = Array.from({ length: count }, () => takeThread(kind));
  for (const thread of threads) thread.begin(kind.name, attachments);
  return {
    lanes: lanesOf(count, (thread, input: Input) => threads[thread]!.run(input) as Promise<Output>),
    close: () => Promise.all(threads.map((thread) => releaseThread(thread, kind))),
  };
}
