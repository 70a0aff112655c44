import { once } from "node:events";
import { isIP } from "node:net";
import type { Redis, RedisOptions } from "ioredis";
import { EnvironmentError, InputError } from "../../base/errors.js";

const CONNECT_MS = 3000;

export type Server = {
  /** Host and port: all of the URL that a message may show. */
  readonly name: string;
  readonly options: RedisOptions;
};

function parseUrl(text: string): Server | undefined {
  const { protocol, hostname, port, username, password, pathname, search, hash } = new URL(text);
  // A password with a raw / ? or # in it would spill into the other parts, and so into messages.
  if (!/^rediss?:$/.test(protocol) || !hostname || !/^\/?\d*$/.test(pathname) || search || hash) return;
  const host = hostname.replace(/^\[|\]$/g, "");
  const options = {
    host,
    port: Number(port || 6379),
    db: Number(pathname.slice(1)),
    username: decodeURIComponent(username) || undefined,
    password: decodeURIComponent(password) || process.env.FAULTCAST_REDIS_PASSWORD,
    // A host of many servers picks one by this name, which may not be an address (RFC 6066, section 3).
    tls: protocol === "rediss:" ? { servername: isIP(host) ? undefined : host } : undefined,
  };
  return { name: `${hostname}:${options.port}`, options };
}

export function readRedisUrl(text: string): Server {
  try {
    const server = parseUrl(text);
    if (server) return server;
  } catch {
    // The parser's own error holds the whole URL.
  }
  throw new InputError(
    "Write the Redis URL as redis://host[:port][/database], or with rediss:// for TLS. " +
      "Percent-encode any signs in a password.",
  );
}

/** It keeps no cause, because the client's errors carry the failed command's arguments, password included. */
export function redisFailure({ name, options: { password } }: Server, what: string, cause: unknown): Error {
  const { message, code } = cause as NodeJS.ErrnoException;
  const reason = code === "ECONNREFUSED" ? "nothing listens there" : message || String(code);
  const safe = password ? reason.replaceAll(password, "***") : reason;
  return new EnvironmentError(`${what} Redis at ${name}: ${safe.replace(/\.$/, "")}.`);
}

export async function loadClients(): Promise<{ bullmq: typeof import("bullmq"); Redis: typeof Redis }> {
  try {
    const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]);
    return { bullmq, Redis };
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    const message =
      "Redis needs two optional packages. Install them beside faultcast: npm install bullmq ioredis";
    throw new EnvironmentError(message, { cause });
  }
}

/**
 * BullMQ waits for tasks on a copy of the connection, and may leave that open if it closes while Redis is away.
 * Gives a function that ends the connection and its copies.
 */
export function trackCopies(redis: Redis): () => void {
  const [all, duplicate] = [[redis], redis.duplicate.bind(redis)];
  redis.duplicate = ((options) => {
    const copy = duplicate(options).on("error", () => {});
    all.push(copy as Redis);
    return copy;
  }) as Redis["duplicate"];
  return () => all.forEach((connection) => connection.disconnect());
}

/** Connects or throws within seconds. Unless `options` says otherwise, a lost connection stays lost. */
export async function connect(server: Server, options: RedisOptions = {}): Promise<Redis> {
  const { Redis } = await loadClients();
  const redis = new Redis({
    ...server.options,
    connectTimeout: CONNECT_MS,
    disconnectTimeout: 100,
    maxRetriesPerRequest: null,
    retryStrategy: () => null,
    ...options,
  });
  redis.on("error", () => {}); // The commands fail too, and ioredis prints an error that nobody hears.
  const signal = AbortSignal.timeout(CONNECT_MS);
  try {
    await once(redis, "ready", { signal });
    return redis;
  } catch (error) {
    redis.disconnect();
    const silence = new Error(`no answer came within ${CONNECT_MS / 1000} seconds`);
    throw redisFailure(server, "Cannot connect to", signal.aborted ? silence : error);
  }
}
