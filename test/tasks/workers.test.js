// The command on `faultcast worker` processes.
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { QueueEvents } from "bullmq";
import { expect, test } from "vitest";
import { PREFIX, QUEUE } from "../../src/tasks/redis/protocol.js";
import { projects, writeProject } from "../studies/support.js";
import { CLI, temporaryFolder } from "../support/command.js";
import { startNode, until } from "../support/processes.js";
import { describeRedis, PASSWORD, startRedis } from "../support/redis.js";
import { busyRepository, isolate } from "../support/repository.js";

/** In a folder of its own, where no relative path of the command's leads anywhere. */
async function startWorker(url, env) {
  const options = { cwd: temporaryFolder(), env: { ...process.env, ...env } };
  const worker = startNode([CLI, "worker", "--redis", url, "--jobs", "1"], options);
  await worker.says("serves Redis");
  return worker;
}

describeRedis("worker processes", () => {
  test("a study on two workers, one killed midway, equals a local run", async () => {
    const { url, port, client } = await startRedis();
    const cwd = temporaryFolder();
    mkdirSync(join(cwd, "data"));
    for (const project of projects()) writeProject(join(cwd, "data"), project);
    const methods = "tca-hybrid,tcsboost-hs,rank-logistic";
    const study = `evaluate data --protocol pairs --method ${methods} --format json`.split(" ");

    const victim = await startWorker(url);
    const survivor = await startWorker(`redis://127.0.0.1:${port}`, { FAULTCAST_REDIS_PASSWORD: PASSWORD });
    const remote = startNode([CLI, ...study, "--redis", url], { cwd });
    // Each worker takes one task at a time, so the victim dies with one in hand.
    await until(() => client.llen(`${PREFIX}:${QUEUE}:active`)).toBe(2);
    const events = new QueueEvents(QUEUE, { connection: client, prefix: PREFIX });
    victim.child.kill("SIGKILL");
    await once(events, "stalled");
    await events.close();

    const [there, here] = [await remote.ended, await startNode([CLI, ...study], { cwd }).ended];
    expect(here.status).toBe(0);
    expect(there).toEqual(here);

    survivor.child.kill("SIGTERM");
    const { status, stderr } = await survivor.ended;
    if (process.platform !== "win32") expect(status).toBe(0);
    expect(stderr + (await victim.ended).stderr).not.toContain("s3cret");
    await until(() => client.keys("*")).toEqual([]);
  });

  test("a worker mines a git URL into the same table as a local run", async () => {
    isolate();
    const [{ url }, repository, cwd] = [await startRedis(), busyRepository(), temporaryFolder()];
    await startWorker(url);
    const mined = async (dir, ...more) => {
      const { status } = await startNode([CLI, "mine", repository.url, "--dir", dir, ...more], { cwd }).ended;
      expect(status).toBe(0);
      return readdirSync(join(cwd, dir))
        .filter((name) => name.endsWith(".csv"))
        .map((name) => [name, readFileSync(join(cwd, dir, name), "utf8")]);
    };
    const there = await mined("there", "--redis", url);
    expect(there).toHaveLength(1);
    expect(there).toEqual(await mined("here"));
  });
});
