import { setTimeout } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { EnvironmentError } from "../base/errors.js";
import { fromFailure } from "./failure.js";
import type { FromThread, ToThread } from "./serve-thread.js";

type Pending = { readonly resolve: (output: unknown) => void; readonly reject: (error: Error) => void };

function death(cause: NodeJS.ErrnoException): EnvironmentError {
  const message =
    cause.code === "ERR_WORKER_OUT_OF_MEMORY"
      ? "A worker thread ran out of memory. Use fewer --jobs, or raise --max-old-space-size in NODE_OPTIONS."
      : `A worker thread died: ${cause.message}`;
  return new EnvironmentError(message, { cause });
}

/** The parent's end of `serveThread`. Pool libraries take 25 ms longer to start, and copy data with each task. */
export class Thread {
  readonly script: string;
  readonly #worker: Worker;
  /** The thread answers in the order in which it was asked. */
  readonly #pending: Pending[] = [];
  #attachments: ReadonlyMap<string, Uint8Array> | undefined;
  #latest: Promise<unknown> | undefined;
  #death: Error | undefined;

  constructor(script: string) {
    this.script = script;
    // The caller's own flags, such as --input-type, can stop a thread from starting.
    this.#worker = new Worker(script, { execArgv: [] })
      .on("message", (message: FromThread) => this.#receive(message))
      .on("error", (error) => this.#die(error))
      .on("exit", (code) => this.#die(new Error(`it exited with code ${code}.`)));
    this.#worker.unref();
  }

  get isFree(): boolean {
    return !this.#death && this.#pending.length === 0;
  }

  begin(kind: string, attachments?: ReadonlyMap<string, Uint8Array>): void {
    this.#attachments = attachments;
    this.#send({ type: "begin", kind, hashes: [...(attachments?.keys() ?? [])] });
  }

  /** Tells the batch's tasks to let go of what they hold. */
  end(): void {
    this.#send({ type: "end" });
  }

  run(input: unknown): Promise<unknown> {
    return (this.#latest = new Promise((resolve, reject) => {
      if (this.#death) throw this.#death;
      this.#send({ type: "task", input });
      // Only a thread with work keeps the process alive.
      if (this.#pending.push({ resolve, reject }) === 1) this.#worker.ref();
    }));
  }

  /** Ends the thread even in an endless loop, after giving its tasks `graceMs` to end by themselves. */
  async stop(graceMs: number = 0): Promise<void> {
    this.#death ??= new EnvironmentError("A worker thread was stopped.");
    if (graceMs > 0) {
      this.end();
      await Promise.race([Promise.allSettled([this.#latest]), setTimeout(graceMs, null, { ref: false })]);
    }
    await this.#worker.terminate();
  }

  #send(message: ToThread): void {
    this.#worker.postMessage(message);
  }

  #receive(message: FromThread): void {
    if (message.type === "need") {
      const { hash } = message;
      return this.#send({ type: "attachment", hash, bytes: this.#attachments?.get(hash) });
    }
    const pending = this.#pending.shift();
    if (this.#pending.length === 0) this.#worker.unref();
    if (message.type === "done") pending?.resolve(message.output);
    else pending?.reject(fromFailure(message.failure));
  }

  #die(cause: Error): void {
    this.#death ??= death(cause);
    for (const { reject } of this.#pending.splice(0)) reject(this.#death);
  }
}
