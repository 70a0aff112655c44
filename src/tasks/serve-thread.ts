import { parentPort } from "node:worker_threads";
import { toFailure, type Failure } from "./failure.js";
import type { TaskContext, TaskKinds } from "./task.js";

export type ToThread =
  /** Starts a batch. The thread forgets the attachments that are not listed. */
  | { readonly type: "begin"; readonly kind: string; readonly hashes: readonly string[] }
  | { readonly type: "task"; readonly input: unknown }
  | { readonly type: "end" }
  | { readonly type: "attachment"; readonly hash: string; readonly bytes: Uint8Array | undefined };

export type FromThread =
  | { readonly type: "done"; readonly output: unknown }
  | { readonly type: "failed"; readonly failure: Failure }
  | { readonly type: "need"; readonly hash: string };

/** Runs the tasks that the parent thread sends, one at a time and in order. */
export function serveThread(kinds: TaskKinds): void {
  const send = (message: FromThread): void => parentPort!.postMessage(message);
  const attachments = new Map<string, Promise<Uint8Array>>();
  const awaited = new Map<string, (bytes: Uint8Array | undefined) => void>();
  const request = async (hash: string): Promise<Uint8Array> => {
    send({ type: "need", hash });
    const bytes = await new Promise<Uint8Array | undefined>((resolve) => awaited.set(hash, resolve));
    awaited.delete(hash);
    if (!bytes) throw new Error(`The batch has no attachment ${hash}.`);
    return bytes;
  };
  const attachment: TaskContext["attachment"] = (hash) =>
    attachments.get(hash) ?? attachments.set(hash, request(hash)).get(hash)!;

  let controller = new AbortController();
  let kind: ReturnType<TaskKinds[string]> | undefined;
  let turn = Promise.resolve();
  const run = async (input: unknown): Promise<void> => {
    try {
      const { signal } = controller;
      signal.throwIfAborted();
      if (!kind) throw new Error("This kind of task is missing from the list of kinds.");
      send({ type: "done", output: await (await kind).run(input as never, { attachment, signal }) });
    } catch (error) {
      send({ type: "failed", failure: toFailure(error) });
    }
  };

  parentPort!.on("message", (message: ToThread) => {
    if (message.type === "task") turn = turn.then(() => run(message.input));
    else if (message.type === "end") controller.abort();
    else if (message.type === "attachment") awaited.get(message.hash)?.(message.bytes);
    else {
      kind = kinds[message.kind]?.();
      controller = new AbortController();
      const kept = new Set(message.hashes);
      for (const hash of attachments.keys()) if (!kept.has(hash)) attachments.delete(hash);
    }
  });
}
