import { spawnSync } from "node:child_process";
import { Redis } from "ioredis";
import { onTestFinished } from "vitest";
import { temporaryFolder } from "./command.js";
import { freePort, start } from "./processes.js";
import { describeNeeding } from "./shared.js";

export const describeRedis = (name, body) =>
  describeNeeding("redis-server", !spawnSync("redis-server", ["--version"]).error, name, body);

export const PASSWORD = "s3cret/word";

/** A Redis of the running test's own, on loopback and behind a password. */
export async function startRedis(port, more = {}) {
  port ??= await freePort();
  const settings = { port, bind: "127.0.0.1", save: "", dir: temporaryFolder(), requirepass: PASSWORD };
  const args = Object.entries({ ...settings, ...more }).flatMap(([name, value]) => [
    `--${name}`,
    String(value),
  ]);
  const server = start("redis-server", args);
  await server.says("Ready to accept connections");
  const url = `redis://:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}`;
  const client = new Redis(url, { retryStrategy: () => null, maxRetriesPerRequest: null }).on(
    "error",
    () => {},
  );
  onTestFinished(() => client.disconnect());
  return { ...server, url, port, client };
}
