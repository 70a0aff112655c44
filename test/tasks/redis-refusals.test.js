// Every Redis here is the test's own, on loopback.
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { createServer } from "node:tls";
import { expect, onTestFinished, test, vi } from "vitest";
import { evaluate } from "../../src/index.js";
import { KEYS } from "../../src/tasks/redis/protocol.js";
import { projects } from "../studies/support.js";
import { CLI } from "../support/command.js";
import { describeTls, listen, makeCertificate } from "../support/network.js";
import { freePort, startNode } from "../support/processes.js";
import { describeRedis, startRedis } from "../support/redis.js";

const startWorker = (url, options) => startNode([CLI, "worker", "--redis", url, "--jobs", "1"], options);
const study = (redis, run = evaluate) => run({ paths: projects(), method: "size", redis });

async function withUser(rules) {
  const { port, client, url: ownerUrl } = await startRedis();
  const change = (more) => client.acl("SETUSER", "guest", ...more.split(" "));
  await change(`on >hunter2 ~* +@all ${rules}`.trim());
  return { url: `redis://guest:hunter2@127.0.0.1:${port}`, ownerUrl, change, client };
}

async function expectExit(worker, cause) {
  const { status, stderr } = await worker.ended;
  expect([status, stderr.trim().split("\n").at(-1)]).toEqual([1, expect.stringMatching(cause)]);
  expect(stderr).not.toContain("hunter2");
  return stderr;
}

describeRedis("a Redis that refuses", () => {
  async function expectBothRefused(url, cause) {
    expect(await expectExit(startWorker(url), cause)).toMatch(/^faultcast: Cannot [^\n]*\n$/);
    await expect(study(url)).rejects.toThrow(cause);
  }

  test.each([
    ["-info", /NOPERM.*'info'/],
    ["-@scripting", /NOPERM.*'eval'/],
    ["-evalsha", /NOPERM.*'evalsha'/],
    ["resetkeys ~other:*", /NOPERM.*key/],
  ])("a user with %s ends a worker and a run with the cause", async (rules, cause) => {
    await expectBothRefused((await withUser(rules)).url, cause);
  });

  test("a cluster ends a worker and a run with the cause", async () => {
    const { url } = await startRedis(undefined, {
      "cluster-enabled": "yes",
      "cluster-port": await freePort(),
    });
    await expectBothRefused(url, /Redis Cluster/);
  });

  test.each(["-bzpopmin", "-rpoplpush -lmove"])(
    "a user with %s ends a worker once it tries that",
    async (rules) => {
      await expectExit(startWorker((await withUser(rules)).url), /Cannot go on with Redis/);
    },
  );

  test.each([
    ["scripting", ({ change }) => change("-@scripting"), /NOPERM/],
    ["the user", ({ client }) => client.acl("DELUSER", "guest"), /WRONGPASS/],
  ])("taking %s from a serving worker ends it", async (_, takeAway, cause) => {
    const user = await withUser("");
    const worker = startWorker(user.url);
    await worker.says("serves Redis");
    await takeAway(user);
    await expectExit(worker, cause);
  });

  test("a worker that may not reply leaves its task to another", async () => {
    const { url, ownerUrl, client } = await withUser("resetkeys ~faultcast:[0-9w]* ~faultcast:run:*:data");
    const refused = startWorker(url);
    await refused.says("serves Redis");
    // Stands in for the heartbeat of the second worker, however slowly that starts.
    const heart = setInterval(() => client.set(KEYS.workers, "").catch(() => {}), 100);
    onTestFinished(() => clearInterval(heart));
    const running = study(ownerUrl);
    await expectExit(refused, /NOPERM/);
    startWorker(ownerUrl);
    expect((await running).results).toHaveLength(4);
  });
});

describeRedis("two builds", () => {
  test("a run is not served by a worker of another build", async () => {
    const { url } = await startRedis();
    await startWorker(url).says("serves Redis");
    expect((await study(url)).results).toHaveLength(4);
    vi.resetModules();
    vi.doMock("../../src/base/package.js", async (original) => ({ ...(await original()), BUILD: "other" }));
    onTestFinished(() => vi.doUnmock("../../src/base/package.js"));
    const other = await import("../../src/index.js");
    await expect(study(url, other.evaluate)).rejects.toThrow("the builds must match");
  });
});

describeRedis("rediss://", () =>
  describeTls("through a TLS front", () => {
    test.each([
      ["localhost", "localhost"],
      ["127.0.0.1", false],
    ])("a worker for %s sends the name %s, and ends on SIGTERM", async (host, name) => {
      const [{ path, ...identity }, redis, names] = [makeCertificate(), await startRedis(), new Set()];
      const front = createServer(identity, (socket) => {
        names.add(socket.servername);
        pipeline(socket, connect(redis.port, "127.0.0.1"), socket, () => {});
      });
      const url = redis.url.replace("redis:", "rediss:").replace(/@.*/, `@${host}:${await listen(front)}`);
      await expectExit(startWorker(url), /self.signed certificate/);
      const worker = startWorker(url, { env: { ...process.env, NODE_EXTRA_CA_CERTS: path } });
      await worker.says("serves Redis");
      worker.child.kill("SIGTERM");
      expect([(await worker.ended).status, [...names]]).toEqual([0, [name]]);
    });
  }),
);
