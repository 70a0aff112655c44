// What a run and its workers keep in Redis. Tasks go through BullMQ; data and replies go beside it.
import { setTimeout } from "node:timers/promises";
import type { Redis } from "ioredis";
import { BUILD, VERSION } from "../../base/package.js";
import type { Failure } from "../failure.js";

export const PREFIX = "faultcast";

/** Each build has its own queue, so a task goes only to code that computes what its sender would. */
export const QUEUE: string = `${VERSION}+${BUILD}`;

export type TaskMessage = { readonly run: string; readonly kind: string; readonly input: unknown };

export type Reply = { readonly job: string } & ({ readonly output: unknown } | { readonly failure: Failure });

/** How often each side shows that it is alive, and looks for the other. */
export const BEAT_MS = 1000;
/** A run's keys outlive its last beat by this long, so even a killed run leaves none. */
export const RUN_LIFE_MS = 60_000;
/** A worker that is silent for this long is taken for dead, and its tasks go to another. */
export const WORKER_LIFE_MS = 5000;

export const KEYS = {
  /** Exists while a worker of this build lives. */
  workers: `${PREFIX}:workers:${QUEUE}`,
  /** The version and build of the last worker heard from. */
  lastVersion: `${PREFIX}:workers`,
  /** A hash of attachments by SHA-256, with `MARK`. It exists for as long as the run wants replies. */
  data: (run: string): string => `${PREFIX}:run:${run}:data`,
  replies: (run: string): string => `${PREFIX}:run:${run}:replies`,
} as const;

/** A field that keeps a run's hash in being when it has no attachments. */
export const MARK = "running";

/** Drops BullMQ's counter, settings and log. We read none of them, and it makes them again as needed. */
export async function dropBookkeeping(redis: Redis): Promise<void> {
  const key = (name: string): string => `${PREFIX}:${QUEUE}:${name}`;
  await Promise.all([redis.del(["id", "meta", "events"].map(key)), redis.pexpire(key("marker"), BEAT_MS)]);
}

/** Waits for a clean-up, but not for a Redis that has gone. */
export async function briefly(cleanUp: Promise<unknown>): Promise<void> {
  await Promise.race([cleanUp.catch(() => {}), setTimeout(BEAT_MS, null, { ref: false })]);
}
