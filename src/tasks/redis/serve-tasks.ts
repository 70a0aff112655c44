import { createHash } from "node:crypto";
import { once } from "node:events";
import type { Job } from "bullmq";
import type { Redis } from "ioredis";
import { z } from "zod";
import { EnvironmentError, InputError } from "../../base/errors.js";
import { count } from "../../base/text.js";
import { toFailure } from "../failure.js";
import { threadCount } from "../run-tasks.js";
import type { WorkerOptions } from "../runner-options.js";
import type { TaskKinds } from "../task.js";
import { openThreads } from "../thread-pool.js";
import { checkServer, isRefusal } from "./check-server.js";
import { connect, loadClients, readRedisUrl, redisFailure, trackCopies } from "./connection.js";
import { BEAT_MS, briefly, dropBookkeeping, KEYS, MARK, PREFIX, QUEUE } from "./protocol.js";
import { RUN_LIFE_MS, WORKER_LIFE_MS, type Reply, type TaskMessage } from "./protocol.js";

/** A task that has seen this many workers die is probably what kills them. */
const MOST_DEATHS = 3;

const TASK_MESSAGE = z.strictObject({ run: z.uuid(), kind: z.string(), input: z.json() });

/** What a worker holds for a run, until it finds that the run has ended. */
type Run = {
  readonly attachments: Promise<ReadonlyMap<string, Uint8Array>>;
  /** Each stops one running task. */
  readonly stops: Set<() => unknown>;
  ended: boolean;
};

async function fetchAttachments(redis: Redis, run: string): Promise<Map<string, Uint8Array>> {
  const attachments = new Map<string, Uint8Array>();
  for (const [hash, bytes] of Object.entries(await redis.hgetallBuffer(KEYS.data(run)))) {
    if (hash === MARK) continue;
    if (createHash("sha256").update(bytes).digest("hex") !== hash) {
      throw new EnvironmentError("The data that reached a worker does not match its hash.");
    }
    attachments.set(hash, new Uint8Array(bytes)); // A copy starts its own buffer, as typed views need.
  }
  return attachments;
}

/** Tasks always run on threads, so that this one stays free to renew their locks. */
async function runOnThread(kinds: TaskKinds, message: TaskMessage, run: Run): Promise<unknown> {
  const attachments = await run.attachments;
  if (!Object.hasOwn(kinds, message.kind)) throw new InputError(`A worker has no "${message.kind}" task.`);
  const kind = await kinds[message.kind]!();
  const input = await kind.validate(message.input);
  if (run.ended) throw new EnvironmentError("The run has ended.");
  const { lanes, close } = openThreads(kind, attachments, 1);
  run.stops.add(close);
  try {
    return await lanes[0]!.run(input);
  } finally {
    run.stops.delete(close);
    await close();
  }
}

/** Runs the tasks that arrive through Redis until the signal stops it, or Redis refuses it. Unfinished ones go back to the queue. */
export async function serveTasks(kinds: TaskKinds, options: WorkerOptions): Promise<void> {
  const { onNote } = options;
  const concurrency = threadCount(options);
  const server = readRedisUrl(options.redis);
  const { bullmq } = await loadClients();
  await checkServer(server);
  const redis = await connect(server, { retryStrategy: () => BEAT_MS });
  const disconnect = trackCopies(redis);

  const refusal = new AbortController();
  const signal = AbortSignal.any([refusal.signal, ...(options.signal ? [options.signal] : [])]);
  const stopped = signal.aborted ? null : once(signal, "abort");
  const giveUp = (error: unknown): void => refusal.abort(redisFailure(server, "Cannot go on with", error));
  /** Any other error passes, as when Redis is away for a while. */
  const stopIfRefused = (error: unknown): void => {
    if (isRefusal(error)) giveUp(error);
  };

  const runs = new Map<string, Run>();
  const end = (id: string, run: Run): void => {
    run.ended = true;
    for (const stop of run.stops) stop();
    runs.delete(id);
  };
  const join = (id: string): Run => {
    const run = runs.get(id) ?? { attachments: fetchAttachments(redis, id), stops: new Set(), ended: false };
    runs.set(id, run);
    return run;
  };

  const answer = async (job: Job, message: TaskMessage): Promise<Reply> => {
    try {
      if (job.stalledCounter >= MOST_DEATHS) {
        throw new EnvironmentError(`${MOST_DEATHS} workers died on one task. It may need more memory.`);
      }
      return { job: job.id!, output: await runOnThread(kinds, message, join(message.run)) };
    } catch (error) {
      return { job: job.id!, failure: toFailure(error) };
    }
  };
  /** Says whether the task is done with, or must go to another worker. */
  const settle = async (job: Job, message: TaskMessage): Promise<boolean> => {
    const isWanted = (): Promise<number> => redis.exists(KEYS.data(message.run));
    if (!(await isWanted())) return true;
    const reply = signal.aborted ? undefined : await answer(job, message);
    if (signal.aborted) return false;
    if (!(await isWanted())) return true;
    const key = KEYS.replies(message.run);
    await Promise.all([redis.rpush(key, JSON.stringify(reply)), redis.pexpire(key, RUN_LIFE_MS)]);
    return true;
  };
  const take = async (job: Job, token?: string): Promise<void> => {
    const { data: message } = TASK_MESSAGE.safeParse(job.data);
    if (!message) return onNote?.("Dropped a job that is not a faultcast task.");
    if (await settle(job, message).catch(stopIfRefused)) return;
    await job.moveToWait(token);
    throw new bullmq.WaitingError();
  };

  const beat = async (): Promise<void> => {
    if (redis.status !== "ready" || signal.aborted) return;
    await Promise.all(
      [KEYS.workers, KEYS.lastVersion].map((key) => redis.set(key, QUEUE, "PX", WORKER_LIFE_MS)),
    );
    for (const [id, run] of runs) if (!(await redis.exists(KEYS.data(id)))) end(id, run);
  };
  const heart = setInterval(() => beat().catch(stopIfRefused), BEAT_MS);
  const worker = new bullmq.Worker(QUEUE, take, {
    connection: redis,
    prefix: PREFIX,
    concurrency,
    autorun: false,
    lockDuration: WORKER_LIFE_MS,
    lockRenewTime: BEAT_MS,
    stalledInterval: BEAT_MS,
    maxStalledCount: MOST_DEATHS,
    runRetryDelay: BEAT_MS,
  });
  redis.on("error", stopIfRefused);
  worker.on("error", stopIfRefused).on("drained", () => void briefly(dropBookkeeping(redis)));

  let [connected, serving] = [true, true];
  const onChange = (isConnected: boolean, note: string) => (): void => {
    if (connected !== isConnected && serving) onNote?.(note);
    connected = isConnected;
  };
  redis.on("close", onChange(false, `Lost Redis at ${server.name}; waiting for it to return.`));
  redis.on("ready", onChange(true, `Redis at ${server.name} is back.`));

  try {
    // A worker that runs without having got ready retries at once, for ever, and lets no signal through.
    await Promise.race([worker.waitUntilReady().then(beat).catch(giveUp), stopped]);
    if (!signal.aborted) {
      worker.run().catch(giveUp);
      onNote?.(`faultcast ${QUEUE} serves Redis at ${server.name} on ${count(concurrency, "thread")}.`);
    }
    await stopped;
    refusal.signal.throwIfAborted();
  } finally {
    serving = false;
    clearInterval(heart);
    const closed = worker.close(!connected);
    for (const [id, run] of runs) end(id, run);
    // The other workers, if there are any, write these keys again with their next beat.
    const tidy = (): Promise<unknown> =>
      Promise.all([redis.del(KEYS.workers, KEYS.lastVersion), dropBookkeeping(redis)]);
    await briefly(connected ? closed.then(tidy) : closed);
    disconnect();
  }
}
