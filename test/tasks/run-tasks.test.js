import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { threadId } from "node:worker_threads";
import { describe, expect, test } from "vitest";
import { EnvironmentError, InputError } from "../../src/base/errors.js";
import { runTasks } from "../../src/tasks/run-tasks.js";
import { bundle } from "../support/bundle.js";
import { temporaryFolder } from "../support/command.js";
import { until } from "../support/processes.js";
import { trialKind } from "../support/trial-kind.js";

const kind = { ...trialKind, script: bundle("trial-thread", `import "./test/support/trial-kind.js";`) };
const run = (inputs, options, more) => runTasks({ kind, label: "Trying", inputs, ...more }, options);
const times = (length, make) => Array.from({ length }, (_, i) => make(i));
const squares = (length) => times(length, (value) => ({ action: "square", value, wait: (value * 7) % 5 }));

describe.each([1, 2, 3])("with %i jobs", (jobs) => {
  test("outputs keep the order of the inputs, and progress counts up", async () => {
    const progress = [];
    const outputs = await run(squares(40), { jobs, onProgress: ({ done }) => progress.push(done) });
    expect(outputs).toEqual(times(40, (i) => i * i));
    expect(progress).toEqual(times(41, (i) => i));
  });

  test("an empty batch gives nothing", async () => {
    expect(await run([], { jobs })).toEqual([]);
  });

  test("onResult sees every task, and its calls never overlap", async () => {
    const events = [];
    const onResult = async (_, index) => {
      events.push(index);
      await setTimeout(2);
      events.push(index);
    };
    await run(squares(20), { jobs }, { onResult });
    expect(new Set(events).size).toBe(20);
    expect(events.filter((_, i) => i % 2 === 0)).toEqual(events.filter((_, i) => i % 2 === 1));
  });

  test("tasks hear of the end of their batch, and not before", async () => {
    const folder = temporaryFolder();
    const holds = times(4, (i) => ({ action: "hold", path: join(folder, String(i)) }));
    const held = [];
    await run(holds, { jobs }, { onResult: () => held.push(readdirSync(folder).length) });
    expect(held.at(-1)).toBe(4);
    await until(() => readdirSync(folder)).toEqual([]);
  });

  test("a worker gets an attachment once", async () => {
    const attachments = new Map([["a", new TextEncoder().encode("shared")]]);
    const outputs = await run(
      times(30, () => ({ action: "read", hash: "a" })),
      { jobs },
      { attachments },
    );
    expect(outputs).toEqual(times(30, () => ({ text: "shared", copies: 1 })));
  });

  test.each([
    ["refuse", InputError, "InputError"],
    ["crash", Error, "TypeError"],
  ])("the error of a task that is to %s keeps its type and stack", async (action, Class, name) => {
    const error = await run([...squares(3), { action }], { jobs }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Class);
    expect(error).toMatchObject({ name, stack: expect.stringContaining(action) });
  });

  test("a stream is read no faster than it is worked off, and closed on a failure", async () => {
    let [made, finished, lead, closed] = [0, 0, 0, false];
    async function* inputs() {
      try {
        for (;;) {
          lead = Math.max(lead, ++made - finished);
          yield made === 50 ? { action: "refuse" } : { action: "square", value: made };
        }
      } finally {
        closed = true;
      }
    }
    const running = run(inputs(), { jobs }, { total: 1000, onResult: () => finished++ });
    await expect(running).rejects.toThrow(InputError);
    expect(lead).toBeLessThanOrEqual(2 * jobs);
    await expect.poll(() => closed).toBe(true);
  });

  test("a stopped task that tidies gets to do so", async () => {
    const [folder, controller] = [temporaryFolder(), new AbortController()];
    const inputs = times(jobs, (i) => ({ action: "litter", path: join(folder, String(i)) }));
    const running = run(inputs, { jobs, signal: controller.signal }, { kind: { ...kind, tidies: true } });
    await until(() => readdirSync(folder)).toHaveLength(jobs);
    controller.abort(new Error("Enough."));
    await expect(running).rejects.toThrow("Enough.");
    await until(() => readdirSync(folder)).toEqual([]);
  });

  test("a signal stops the batch with its own reason", async () => {
    const controller = new AbortController();
    let finished = 0;
    const onResult = () => ++finished === 3 && controller.abort(new Error("Enough."));
    const running = run(squares(200), { jobs, signal: controller.signal }, { onResult });
    await expect(running).rejects.toThrow("Enough.");
    expect(finished).toBeLessThan(20);
  });
});

test("threads share a large batch, and the calling thread runs a small one", async () => {
  const inputs = times(6, () => ({ action: "where" }));
  const [here] = await run(inputs, { jobs: 1 });
  expect(await run(inputs, { jobs: 2 }, { small: true })).toEqual(times(6, () => here));
  expect(new Set([here, ...(await run(inputs, { jobs: 2 }))]).size).toBe(3);
});

test("a task in an endless loop is stopped by a signal, and by another task's failure", async () => {
  const stuck = { action: "hang" };
  await expect(run([stuck, stuck], { jobs: 2, signal: AbortSignal.timeout(300) })).rejects.toThrow(/timeout/);
  await expect(run([stuck, { action: "refuse" }], { jobs: 2 })).rejects.toThrow(InputError);
});

test("a thread that dies fails its batch, and not the next", async () => {
  const error = await run([...squares(2), { action: "exit" }], { jobs: 2 }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(EnvironmentError);
  expect(error.message).toBe("A worker thread died: it exited with code 3.");
  expect(await run(squares(3), { jobs: 2 })).toEqual([0, 1, 4]);
});

test("a thread that runs out of memory says what to do", () => {
  const script = bundle(
    "trial-hoarder",
    `import { runTasks } from "./src/tasks/run-tasks.js";
     const kind = { name: "trial", script: ${JSON.stringify(kind.script)} };
     const inputs = [{ action: "hoard" }, { action: "where" }];
     await runTasks({ kind, label: "", inputs }, { jobs: 2 }).catch(({ message }) => console.log(message));`,
  );
  const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=40" };
  expect(spawnSync(process.execPath, [script], { encoding: "utf8", env }).stdout).toMatch(
    /ran out of memory. Use fewer --jobs/,
  );
});

test("no thread keeps the caller's process alive", () => {
  const script = bundle(
    "trial-caller",
    `import { runTasks, warmUp } from "./src/tasks/run-tasks.js";
     const kind = { name: "trial", script: ${JSON.stringify(kind.script)} };
     warmUp(kind, { jobs: 3 });
     console.log(await runTasks({ kind, label: "", inputs: ${JSON.stringify(squares(2))} }, { jobs: 2 }));
     setTimeout(() => console.log("still alive"), 1500).unref();`,
  );
  expect(spawnSync(process.execPath, [script], { encoding: "utf8" }).stdout).toBe("[ 0, 1 ]\n");
});

describe("a batch that shares its jobs", () => {
  const never = new Promise(() => {});
  /** Which tasks ran on the calling thread, and on how many threads all of them ran. */
  async function placesOf(sharing, more) {
    const tasks = times(40, () => ({ action: "where", wait: 5 }));
    const ids = await run(tasks, { jobs: 3 }, { sharing: { helpUntil: 40, ...sharing }, ...more });
    return { here: ids.map((id) => id === threadId), threads: new Set(ids).size };
  }

  test("stays on its own threads, and ends, if help never comes", async () => {
    expect(await placesOf({ startsOn: "the calling thread", helpComes: never })).toEqual({
      here: times(40, () => true),
      threads: 1,
    });
    expect(await placesOf({ startsOn: "the other threads", helpComes: never })).toEqual({
      here: times(40, () => false),
      threads: 2,
    });
  });

  test("counts the calling thread among its jobs", async () => {
    const { here, threads } = await placesOf({ startsOn: "the other threads" });
    expect([here.includes(true), threads]).toEqual([true, 3]);
  });

  test.each([
    [30, 3],
    [5, 1],
  ])("help that comes after 10 tasks and is wanted until %i makes %i threads", async (helpUntil, wanted) => {
    let come;
    const helpComes = new Promise((resolve) => (come = resolve));
    const onResult = (_, index) => index === 9 && come();
    const sharing = { startsOn: "the calling thread", helpComes, helpUntil };
    const { here, threads } = await placesOf(sharing, { onResult });
    expect([here.slice(0, 10).includes(false), threads]).toEqual([false, wanted]);
  });
});
