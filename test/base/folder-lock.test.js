import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LOCK_FILE, withFolderLock } from "../../src/base/folder-lock.js";
import { bundle } from "../support/bundle.js";
import { temporaryFolder } from "../support/command.js";
import { startNode } from "../support/processes.js";

const deadOwner = () => `${spawnSync(process.execPath, ["--version"]).pid} 1 ${hostname()}`;

// Each racer stumbles at random before it removes a file, as a busy machine makes it do.
const RACER = `
  import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  import { setTimeout } from "node:timers/promises";
  import { withFolderLock } from "./src/base/folder-lock.js";
  const { rmSync } = fs;
  fs.rmSync = (...args) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10 * Math.random());
    rmSync(...args);
  };
  syncBuiltinESMExports();
  process.on("message", async (folder) => {
    if (folder === "release") return process.emit("release");
    const hold = () => new Promise((done) => (process.once("release", done), process.send("won")));
    await withFolderLock(folder, hold).then(() => process.send("released"), ({ name }) => process.send(name));
  });
  process.send("ready");`;

test("of several processes that race for a stale lock, exactly one takes it", async () => {
  const script = bundle("lock-racer", RACER);
  const racers = Array.from(
    { length: 4 },
    () => startNode([script], { stdio: ["ignore", "pipe", "pipe", "ipc"] }).child,
  );
  const answer = (racer) => new Promise((heard) => racer.once("message", heard));
  await Promise.all(racers.map(answer));
  const [root, stale] = [temporaryFolder(), deadOwner()];
  for (let round = 0; round < 40; round++) {
    const folder = join(root, String(round));
    mkdirSync(folder);
    writeFileSync(join(folder, LOCK_FILE), stale);
    const answers = await Promise.all(racers.map((racer) => (racer.send(folder), answer(racer))));
    expect(answers.toSorted((a, b) => a.localeCompare(b))).toEqual([
      "InputError",
      "InputError",
      "InputError",
      "won",
    ]);
    const winner = racers[answers.indexOf("won")];
    winner.send("release");
    await answer(winner);
    expect(readdirSync(folder)).toEqual([]);
  }
});

test("a run that was killed while it took a lock over holds nobody up", async () => {
  const folder = temporaryFolder();
  for (const name of [LOCK_FILE, `${LOCK_FILE}.takeover`]) writeFileSync(join(folder, name), deadOwner());
  expect(await withFolderLock(folder, async () => readdirSync(folder))).toEqual([LOCK_FILE]);
});

test.each(["1 1 another-machine", "my notes"])("the lock %j is left alone", async (text) => {
  const lock = join(temporaryFolder(), LOCK_FILE);
  writeFileSync(lock, text);
  await expect(withFolderLock(join(lock, ".."), expect.unreachable)).rejects.toThrow(`delete ${lock}`);
  expect(readFileSync(lock, "utf8")).toBe(text);
});
