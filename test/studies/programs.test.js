import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { evaluate, InputError } from "../../src/index.js";
import { takeProjectRows } from "../../src/tables/duplicates.js";
import { CLI } from "../support/command.js";
import { start, startNode, until } from "../support/processes.js";
import { generatedProject } from "../support/projects.js";
import { readCsv, studyFolder } from "./support.js";

const PRINT_SIZE =
  'awk -F, \'NR == 1 { for (j = 1; j <= NF; j++) if ($j == "loc") at = j } NR > 1 { print $at FLAG }\' "$2"\n';
const SIZE = PRINT_SIZE.replace("FLAG", "");

function setUp(script) {
  const folder = studyFolder({ "mine.sh": `cd "$(dirname "$0")"\n${script}` });
  const program = { mine: `sh "${join(folder, "mine.sh")}"` };
  const study = (options) => evaluate({ paths: join(folder, "data"), program, jobs: 1, ...options });
  return { folder, study, read: (name) => readFileSync(join(folder, name), "utf8") };
}

test.each(["leave-one-project-out", "pairs-pooled", "within", "bootstrap"])(
  "a program that prints the size gets size's figures in %s, and none that need flags",
  async (protocol) => {
    const { summary, notes } = await setUp(SIZE).study({
      protocol,
      folds: /pooled|within/.test(protocol) ? 2 : undefined,
      repeats: 1,
    });
    const [mine, size] = summary;
    expect(mine).toMatchObject({
      auc: size.auc,
      popt: size.popt,
      f1: null,
      mcc: null,
      pd: null,
      brier: null,
    });
    expect(notes.join()).not.toContain("flagged every row");
  },
);

test("flags count, and threads change nothing", async () => {
  const { study } = setUp(PRINT_SIZE.replace("FLAG", '",1\\r"'));
  const result = await study();
  expect(result.summary[0]).toMatchObject({ pd: 1, pf: 1 });
  expect(await study({ jobs: 2 })).toEqual(result);
});

test("nothing that a program sees changes with the target's labels or the order of its rows", async () => {
  const { study, folder, read } = setUp(
    `{ cat "$1" "$2"; ls "\${1%/*}"; env; } > seen; cp "$1" "$2" .\n${SIZE}`,
  );
  const [before, target] = [generatedProject("x-1"), generatedProject("x-2")];
  const seen = async (project) => (
    await study({ paths: [before, project], protocol: "next-release", seed: 7 }),
    read("seen")
  );
  const expected = await seen(target);
  expect(expected).toContain("FAULTCAST_SEED=7\n");
  expect(Object.keys(readCsv(folder, "target.csv")[0])).toEqual(target.metrics);
  expect(Object.entries(readCsv(folder, "train.csv")[0]).slice(-2)).toEqual([
    ["source", "x-1"],
    ["defective", Number(before.labels[0])],
  ]);
  const byLabel = Int32Array.from(target.ids.keys()).sort((a, b) => target.labels[a] - target.labels[b]);
  expect(await seen({ ...target, labels: target.labels.map((label) => !label) })).toBe(expected);
  expect(await seen(takeProjectRows(target, byLabel))).toBe(expected);
});

test.each([
  [
    "echo first >&2; echo No such thing >&2; exit 3",
    /the program mine exited with code 3\..*first \| No such thing/,
  ],
  ["kill -KILL $$", /killed by SIGKILL|code 137/],
  ["echo 1; echo 2", /printed 2 lines for 60 target rows/],
  ["true", /printed 0 lines/],
  [`(${SIZE}) | sed '5s/.*/nan/'`, /printed "nan" on line 5/],
  [`(${SIZE}) | sed '5s/.*/1e999/'`, /printed "1e999" on line 5/],
  [`(${SIZE}) | sed '5s/$/,1/'`, /a flag on 1 of 60 lines/],
  ["yes 1", /printed far more/],
  ["sleep 600", /had not ended after 2 seconds/],
])("a faulty program ends the study with a clear error (%#)", async (script, message) => {
  const programTimeout = script.startsWith("sleep") ? 2 : undefined;
  const error = await setUp(script)
    .study({ programTimeout })
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("a failure loses no finished trial, and an edit reuses none", async () => {
  const { study, folder, read } = setUp(`echo >> calls; [ $(wc -l < calls) -eq 3 ] && exit 1\n${SIZE}`);
  const dir = join(folder, "study");
  await expect(study({ dir })).rejects.toThrow("exited with code 1");
  const result = await study({ dir });
  expect(read("calls")).toHaveLength(4);
  appendFileSync(join(folder, "mine.sh"), "# Edited.\n");
  expect(await study({ dir })).toEqual(result);
  expect(read("calls")).toHaveLength(7);
});

test("no output replaces a program's file, and no program takes a method's name", async () => {
  const { study, folder } = setUp(SIZE);
  await expect(study({ out: join(folder, "mine.sh") })).rejects.toThrow("would replace the input");
  await expect(study({ program: { size: "true" } })).rejects.toThrow("belongs to another method");
});

test.each([
  ["SIGINT", 1],
  ["SIGINT", 2],
  ["SIGKILL", 2],
])("%s on %i threads ends a program that hangs, with its children", async (signal, jobs) => {
  // The child holds a pipe open, which closes only when it has ended.
  const { folder } = setUp(
    `if mkdir first; then ${SIZE} exit; fi 2>/dev/null\ntrap "" INT TERM; sleep 600 > alive & touch hanging; wait`,
  );
  const args = ["evaluate", "data", "--program", "mine=sh mine.sh", "--dir", "study", "--jobs", String(jobs)];
  const temporary = join(folder, "tmp");
  await start("sh", ["-c", "mkfifo alive; mkdir tmp"], { cwd: folder }).ended;
  const reader = start("cat", ["alive"], { cwd: folder });
  const run = startNode([CLI, ...args], { cwd: folder, env: { ...process.env, TMPDIR: temporary } });
  await until(() => existsSync(join(folder, "hanging"))).toBe(true);
  await until(() => readdirSync(join(folder, "study", "tasks")).join()).toMatch(/\.json/);
  run.child.kill(signal);
  expect((await run.ended).signal).toBe(signal);
  expect((await reader.ended).status).toBe(0);
  if (signal === "SIGINT") expect(readdirSync(temporary)).toEqual([]);
});
