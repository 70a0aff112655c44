// Real commands on a machine that lets them down.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { projects, writeProject } from "../studies/support.js";
import { CLI, faultcast, temporaryFolder } from "../support/command.js";
import { startNode, until } from "../support/processes.js";
import { generatedProject } from "../support/projects.js";

const PREDICT = "predict --source data --target large.csv --format csv".split(" ");
const STUDY = "evaluate data --protocol pairs-pooled --repeats 3 --format json".split(" ");
const ENDLESS_STUDY = "evaluate data --protocol pairs-pooled --repeats 500 --dir study".split(" ");

function setUp() {
  const cwd = temporaryFolder();
  fs.mkdirSync(join(cwd, "data"));
  for (const project of projects()) writeProject(join(cwd, "data"), project);
  writeProject(cwd, generatedProject("large", { rows: 5000 }));
  const list = (folder) => (fs.existsSync(join(cwd, folder)) ? fs.readdirSync(join(cwd, folder)).sort() : []);
  return { cwd, list };
}

const errorsOf = ({ stderr }) => stderr.split("\n").filter((line) => line && !line.startsWith("Note: "));

/** A limit on the size of files fails a write midway, as a full disk does, and needs no privilege. */
const withLittleRoom = (blocks, args, cwd) =>
  spawnSync("sh", ["-c", `ulimit -f ${blocks}; exec "$@"`, "sh", process.execPath, CLI, ...args], {
    cwd,
    encoding: "utf8",
  });

test("a reader that leaves early, as `head` does, is no error", async () => {
  const { child, ended } = startNode([CLI, ...PREDICT], setUp());
  child.stdout.once("data", () => child.stdout.destroy());
  const result = await ended;
  expect([result.status, errorsOf(result)]).toEqual([0, []]);
});

test("a closed standard error costs no result", async () => {
  const { child, ended } = startNode([CLI, ...PREDICT, "--dedupe", "--ignore", "loc"], setUp());
  child.stderr.destroy();
  const { status, stdout } = await ended;
  expect([status, stdout.trimEnd().split("\n").length]).toEqual([0, 5001]);
});

test("a thread that dies ends the study with a message, and the rest resumes", () => {
  const { cwd, list } = setUp();
  const saboteur = `
    const { parentPort } = require("node:worker_threads");
    let results = 0;
    const post = parentPort?.postMessage.bind(parentPort);
    if (post) parentPort.postMessage = (message) => {
      if (message.type === "done" && ++results === 3) process.exit(9);
      post(message);
    };`;
  fs.writeFileSync(join(cwd, "saboteur.cjs"), saboteur);
  const env = { ...process.env, NODE_OPTIONS: "--require ./saboteur.cjs" };
  const study = [...STUDY, "--jobs", "2"];
  const failed = faultcast([...study, "--dir", "study"], { cwd, env });
  expect([failed.status, errorsOf(failed)]).toEqual([1, [expect.stringContaining("A worker thread died")]]);
  expect(list("study")).toEqual([".faultcast-files.json", "study.json", "tasks"]);

  const resumed = faultcast([...study, "--dir", "study"], { cwd });
  expect(resumed.stderr).toContain("already holds");
  expect(JSON.parse(resumed.stdout).results).toEqual(JSON.parse(faultcast(study, { cwd }).stdout).results);
});

describe.skipIf(process.platform === "win32")("on a POSIX system", () => {
  test("a result that does not fit leaves the old file", () => {
    const { cwd, list } = setUp();
    fs.writeFileSync(join(cwd, "out.csv"), "old");
    const result = withLittleRoom(20, [...PREDICT, "--out", "out.csv"], cwd);
    expect([result.status, errorsOf(result)]).toEqual([1, [expect.stringContaining("Cannot write out.csv")]]);
    expect(list(".")).toEqual(["data", "large.csv", "out.csv"]);
    expect(fs.readFileSync(join(cwd, "out.csv"), "utf8")).toBe("old");
  });

  test("a study stops at the first task that it cannot keep", () => {
    const { cwd, list } = setUp();
    const result = withLittleRoom(8, ENDLESS_STUDY, cwd);
    expect([result.status, errorsOf(result)]).toEqual([
      1,
      [expect.stringContaining("Cannot write study/tasks/")],
    ]);
    expect([list("study"), list("study/tasks")]).toEqual([
      [".faultcast-files.json", "study.json", "tasks"],
      [],
    ]);
  });

  test.skipIf(!fs.existsSync("/dev/full"))("a full disk is named, behind --out or standard output", () => {
    const { cwd } = setUp();
    const full = fs.openSync("/dev/full", "w");
    const results = [
      faultcast([...PREDICT, "--out", "/dev/full"], { cwd }),
      faultcast(PREDICT, { cwd, stdio: ["ignore", full, "pipe"] }),
    ];
    fs.closeSync(full);
    for (const result of results) {
      expect([result.status, errorsOf(result)]).toEqual([1, [expect.stringContaining("the disk is full")]]);
    }
  });

  test.each([
    ["--out", "large.csv/out.csv"],
    ["--dir", "large.csv/study"],
  ])("%s in a place that cannot be written is refused before the work", (flag, path) => {
    const result = faultcast([...ENDLESS_STUDY.slice(0, -2), flag, path], setUp());
    const message = `faultcast: Cannot write ${path}: part of its path is not a folder.`;
    expect([result.status, errorsOf(result)]).toEqual([2, [message]]);
  });

  test("SIGINT during the clones of `mine` leaves no clone and no connection", async () => {
    const [cwd, scratch, sockets] = [temporaryFolder(), temporaryFolder(), new Set()];
    const silent = createServer((socket) =>
      sockets.add(socket.resume().on("close", () => sockets.delete(socket))),
    );
    await once(silent.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => silent.close());
    const urls = ["a", "b"].map((name) => `git://127.0.0.1:${silent.address().port}/${name}.git`);
    const env = { ...process.env, TMPDIR: scratch };
    const { child, ended } = startNode([CLI, "mine", ...urls, "--dir", "tables", "--jobs", "2"], {
      cwd,
      env,
    });
    await until(() => sockets.size).toBe(2);
    child.kill("SIGINT");
    expect(errorsOf(await ended)).toEqual([expect.stringContaining("Interrupted.")]);
    await until(() => sockets.size).toBe(0);
    expect(fs.readdirSync(scratch)).toEqual([]);
  });

  test.each([
    ["SIGINT", "1"],
    ["SIGINT", "2"],
    ["SIGTERM", "2"],
  ])("%s stops a study of %s jobs, which keeps its finished tasks", async (signal, jobs) => {
    const { cwd, list } = setUp();
    const { child, ended } = startNode([CLI, ...ENDLESS_STUDY, "--jobs", jobs, "--out", "out.csv"], { cwd });
    await until(() => list("study/tasks").length).toBeGreaterThan(1);
    child.kill(signal);
    const result = await ended;
    const message = "faultcast: Interrupted. What was finished is kept in study.";
    expect([result.signal, errorsOf(result)]).toEqual([signal, [message]]);
    expect(list(".")).toEqual(["data", "large.csv", "study"]);
    for (const name of list("study/tasks")) {
      expect(JSON.parse(fs.readFileSync(join(cwd, "study", "tasks", name), "utf8"))).not.toEqual({});
    }
  });
});
