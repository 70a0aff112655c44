import { connect, redisFailure, type Server } from "./connection.js";

/** Replies that no retry changes. A script words a denied command in its own way. */
const REFUSAL =
  /\b(NOPERM|NOAUTH|WRONGPASS|READONLY|CROSSSLOT|MOVED|CLUSTERDOWN)\b|unknown (redis )?command|can't (run|access)|no permissions|ACL failure/i;

const PATIENCE_MS = 3000;

export const isRefusal = (error: unknown): boolean => error instanceof Error && REFUSAL.test(error.message);

/** Throws unless the server offers what BullMQ needs. Without that, BullMQ would retry for ever. */
export async function checkServer(server: Server): Promise<void> {
  // The ready check would print a warning of its own if INFO is denied.
  const redis = await connect(server, { enableReadyCheck: false, commandTimeout: PATIENCE_MS });
  try {
    if (/^cluster_enabled:1/m.test(await redis.info())) {
      throw new Error("it is part of a Redis Cluster, and faultcast needs a single server");
    }
    // An unknown hash, or a server that is still loading, is no refusal.
    const replies = await Promise.allSettled([redis.eval("return 1", 0), redis.evalsha("0".repeat(40), 0)]);
    for (const reply of replies)
      if (reply.status === "rejected" && isRefusal(reply.reason)) throw reply.reason;
  } catch (error) {
    throw redisFailure(server, "Cannot use", error);
  } finally {
    redis.disconnect();
  }
}
