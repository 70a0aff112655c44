import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import { EnvironmentError } from "../../base/errors.js";
import { fromFailure } from "../failure.js";
import type { BackEnd, Batch } from "../task.js";
import { checkServer } from "./check-server.js";
import { connect, loadClients, readRedisUrl, redisFailure, type Server } from "./connection.js";
import { BEAT_MS, briefly, dropBookkeeping, KEYS, MARK, PREFIX, QUEUE, RUN_LIFE_MS } from "./protocol.js";
import type { Reply, TaskMessage } from "./protocol.js";

/** Tasks in the queue at once: enough for a large cluster, and few enough to take back quickly. */
const LANES = 1000;
/** Time for a worker that was started together with the run to appear. */
const WORKER_PATIENCE_MS = 3000;
const SILENCE_MS = 8000;

async function noWorker(redis: Redis, { name }: Server, everSeen: boolean): Promise<Error> {
  const other = await redis.get(KEYS.lastVersion);
  const hint = other && other !== QUEUE ? ` One of version ${other} is, but the builds must match.` : "";
  const problem = everSeen
    ? `Every worker has left Redis at ${name}.`
    : `No worker of faultcast ${QUEUE} is connected to Redis at ${name}.${hint}`;
  return new EnvironmentError(`${problem} Start one with: faultcast worker --redis URL`);
}

/** Passes on each reply and keeps the run alive. It ends only by throwing. */
async function listen(
  redis: Redis,
  server: Server,
  run: string,
  onReply: (reply: Reply) => void,
): Promise<never> {
  let [lastBeat, missedBeats, everSeen] = [-Infinity, 0, false];
  for (;;) {
    if (performance.now() - lastBeat >= BEAT_MS) {
      lastBeat = performance.now();
      if (!(await redis.pexpire(KEYS.data(run), RUN_LIFE_MS))) {
        throw new EnvironmentError(`Redis at ${server.name} no longer holds this run's data.`);
      }
      if (await redis.exists(KEYS.workers)) [missedBeats, everSeen] = [0, true];
      else if (missedBeats++ * BEAT_MS >= WORKER_PATIENCE_MS) throw await noWorker(redis, server, everSeen);
    }
    const popped = await redis.blpop(KEYS.replies(run), BEAT_MS / 1000);
    if (popped) onReply(JSON.parse(popped[1]) as Reply);
  }
}

/** The back end that hands a batch to `faultcast worker` processes. */
export async function openRedis<Input, Output>(
  url: string,
  { kind, attachments = new Map() }: Batch<Input, Output>,
): Promise<BackEnd<Input, Output>> {
  const server = readRedisUrl(url);
  const { bullmq } = await loadClients();
  await checkServer(server);
  const redis = await connect(server);
  const listener = await connect(server, { socketTimeout: SILENCE_MS }).catch((error: unknown) => {
    redis.disconnect();
    throw error;
  });
  const queue = new bullmq.Queue<TaskMessage>(QUEUE, {
    connection: redis,
    prefix: PREFIX,
    skipMetasUpdate: true,
  });
  queue.on("error", () => {}); // The failed command reports it.

  const run = randomUUID();
  const waiting = new Map<string, { resolve: (reply: Reply) => void; reject: (error: Error) => void }>();
  let [sent, failure] = [0, undefined as Error | undefined];
  const fail = (error: unknown): void => {
    failure ??= error instanceof EnvironmentError ? error : redisFailure(server, "Cannot go on with", error);
    for (const { reject } of waiting.values()) reject(failure);
  };

  const upload = async (): Promise<void> => {
    const key = KEYS.data(run);
    await Promise.all([redis.hset(key, MARK, ""), redis.pexpire(key, RUN_LIFE_MS)]);
    // A task whose worker was taken for dead can be answered twice, and the second reply finds nobody.
    listen(listener, server, run, (reply) => waiting.get(reply.job)?.resolve(reply)).catch(fail);
    for (const [hash, { buffer, byteOffset, byteLength }] of attachments) {
      if (!failure) await redis.hset(key, hash, Buffer.from(buffer, byteOffset, byteLength));
    }
  };
  const uploaded = upload().catch(fail);

  const send = async (input: Input): Promise<Output> => {
    if (failure) throw failure;
    const jobId = `${run}-${sent++}`;
    const replied = new Promise<Reply>((resolve, reject) => waiting.set(jobId, { resolve, reject }));
    const options = { jobId, removeOnComplete: true, removeOnFail: true };
    uploaded
      .then(() => (failure ? null : queue.add(kind.name, { run, kind: kind.name, input }, options)))
      .catch(fail);
    const reply = await replied;
    waiting.delete(jobId);
    if ("failure" in reply) throw fromFailure(reply.failure);
    return reply.output as Output;
  };

  const withdraw = async (): Promise<void> => {
    await redis.del(KEYS.data(run), KEYS.replies(run));
    await Promise.all([...waiting.keys()].map((jobId) => queue.remove(jobId)));
    await dropBookkeeping(redis);
  };
  return {
    lanes: Array.from({ length: LANES }, () => ({ run: send })),
    async close() {
      fail(new EnvironmentError("The run has ended."));
      listener.disconnect();
      await briefly(withdraw().finally(() => queue.close()));
      redis.disconnect();
    },
  };
}
