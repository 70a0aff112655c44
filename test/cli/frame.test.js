import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { bundle } from "../support/bundle.js";
import { temporaryFolder } from "../support/command.js";
import { startNode } from "../support/processes.js";

const PROGRAM = bundle("trial-program", `import "./test/support/trial-program.js";`);
const attempt = (line, options) =>
  spawnSync(process.execPath, [PROGRAM, ...line.split(" ")], { encoding: "utf8", ...options });

test("flags arrive as the library takes them", () => {
  const { stdout } = attempt("try flags a b --top 5 --set k=5,10 --set __proto__=x");
  const set = { k: "5,10", ["__proto__"]: "x" };
  expect(JSON.parse(stdout)).toEqual({
    action: "flags",
    paths: ["a", "b"],
    seed: 42,
    top: 5,
    set,
  });
});

test("the name of --out picks the format, unless --format does", () => {
  const cwd = temporaryFolder();
  const formatIn = (name, more = "") => {
    expect(attempt(`try flags --out ${name}${more}`, { cwd })).toMatchObject({ status: 0, stdout: "" });
    return JSON.parse(fs.readFileSync(join(cwd, name), "utf8")).format;
  };
  expect([formatIn("a.CSV"), formatIn("a.txt"), formatIn("a.csv", " --format json")]).toEqual([
    "csv",
    undefined,
    "json",
  ]);
});

test("--out spares the tables of an input folder, and only those", () => {
  const cwd = temporaryFolder();
  for (const name of ["a.csv", "report.html"]) fs.writeFileSync(join(cwd, name), "old");
  const stderr = "faultcast: Will not write a.csv: that would replace the input a.csv.\n";
  expect(attempt("try flags . --out a.csv", { cwd })).toMatchObject({ status: 2, stderr });
  expect(attempt("try flags . --out report.html", { cwd }).status).toBe(0);
});

test.each([
  ["tyr", "Unknown command 'tyr'. Did you mean try?"],
  ["try", "Missing required argument 'action'."],
  ["try flags --top 0", "--top must be a whole number from 1 up, not 0."],
  ["try flags --jobs 1.5", "--jobs must be a whole number from 1 to 1024, not 1.5."],
  ["try flags --format xml", '--format must be table, csv, json, html or markdown, not "xml".'],
  ["try flags --set k", "Write --set as key=value"],
  ["try flags --set k=1 --set k=2", "k is already set."],
  ["try flags --seed 1 --seed 2", "Give --seed only once."],
  ["try flags --radis=redis://me:hunter2@host", "redis://***@host"],
  ["try refuse", String.raw`No column a\u001b[2Jb\u000ac.`],
  ["try compute --out missing/a.csv", "Cannot write missing/a.csv: its folder does not exist."],
])("`%s` ends with 2 and one line", (line, message) => {
  const { status, stdout, stderr } = attempt(line, { cwd: temporaryFolder() });
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/^faultcast: .*\n$/);
  expect(stderr).toContain(message);
});

test("other failures end with 1, and only a bug shows its stack", () => {
  expect(attempt("try fail")).toMatchObject({ status: 1, stderr: "faultcast: The disk is full.\n" });
  expect(attempt("try crash")).toMatchObject({ status: 1, stderr: expect.stringMatching(/a bug.*\n +at /s) });
});

test("notes go to standard error as plain text, with no bar outside a terminal", () => {
  const stderr = "Note: a\\u001b[2Jb\\u000ac\n";
  expect(attempt("try note")).toMatchObject({ status: 0, stdout: "result\n", stderr });
});

describe.skipIf(process.platform === "win32")("on a POSIX system", () => {
  test("--out /dev/stdout adds to what the shell has opened", () => {
    const log = join(temporaryFolder(), "log");
    fs.writeFileSync(log, "before\n");
    const descriptor = fs.openSync(log, "a");
    attempt("try note --out /dev/stdout", { stdio: ["ignore", descriptor, "ignore"] });
    fs.closeSync(descriptor);
    expect(fs.readFileSync(log, "utf8")).toBe("before\nresult\n");
  });

  test("a named pipe is written to, not replaced", () => {
    const cwd = temporaryFolder();
    const script = `mkfifo pipe; cat pipe & "$@" try note --out pipe; wait`;
    const { stdout } = spawnSync("sh", ["-c", script, "sh", process.execPath, PROGRAM], {
      cwd,
      encoding: "utf8",
    });
    expect([stdout, fs.statSync(join(cwd, "pipe")).isFIFO()]).toEqual(["result\n", true]);
  });

  test("Ctrl-C ends a computation that never yields", async () => {
    const { child, ended, says } = startNode([PROGRAM, "try", "compute"]);
    await says("computing");
    child.kill("SIGINT");
    expect(await ended).toMatchObject({
      signal: "SIGINT",
      stderr: "Note: computing\nfaultcast: Interrupted.\n",
    });
  });

  test.each(["SIGINT", "SIGTERM"])(
    "%s during a write keeps the old file, and leaves no other",
    async (signal) => {
      const cwd = temporaryFolder();
      fs.writeFileSync(join(cwd, "out"), "old");
      const { child, ended, says } = startNode([PROGRAM, "try", "flood", "--out", "out"], { cwd });
      await says("writing");
      await setTimeout(1000);
      expect(fs.readdirSync(cwd)).toHaveLength(2);
      child.kill(signal);
      expect(await ended).toMatchObject({ signal, stderr: "Note: writing\nfaultcast: Interrupted.\n" });
      expect([fs.readdirSync(cwd), fs.readFileSync(join(cwd, "out"), "utf8")]).toEqual([["out"], "old"]);
    },
  );
});
