import { cpSync, existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { withFolderLock } from "../../src/base/folder-lock.js";
import { VERSION } from "../../src/base/package.js";
import { evaluate } from "../../src/index.js";
import { CLI, faultcast, temporaryFolder } from "../support/command.js";
import { startNode, until } from "../support/processes.js";
import { projects, writeProject } from "./support.js";

/** Runs a study, and says how many trials came from its folder. */
async function study(options, run = evaluate) {
  let kept = 0;
  const onResume = (held) => (kept = held);
  const result = await run({ paths: projects(), method: "rank-logistic", jobs: 1, onResume, ...options });
  return { result, kept };
}

const taskFiles = (dir) =>
  existsSync(join(dir, "tasks"))
    ? readdirSync(join(dir, "tasks")).filter((name) => name.endsWith(".json"))
    : [];

test("a folder records its study, and a second run computes nothing", async () => {
  const dir = join(temporaryFolder(), "new", "study");
  const { result } = await study({ dir, seed: 7 });
  expect(JSON.parse(readFileSync(join(dir, "study.json"), "utf8"))).toMatchObject({
    format: 1,
    version: VERSION,
    seed: 7,
    settings: { protocol: "leave-one-project-out", methods: [{ name: "rank-logistic" }, { name: "size" }] },
    files: result.files,
  });
  expect(await study({ dir, seed: 7 })).toEqual({ result, kept: 8 });
  expect(readdirSync(dir)).toEqual(expect.arrayContaining(["study.json", "tasks"]));
});

const flipped = projects().map((project, i) =>
  i === 3 ? { ...project, labels: project.labels.with(0, !project.labels[0]) } : project,
);
const namesake = { name: "rank-logistic", steps: [{ kind: "log" }], learner: { kind: "logistic" } };

test.each([
  ["a label", { paths: flipped }, 0],
  ["the seed", { seed: 1 }, 0],
  ["the protocol", { protocol: "within" }, 0],
  ["the budget", { budget: 0.2 }, 0],
  ["a setting", { set: { penalty: 1 } }, 4],
  ["the recipe behind a name", { method: namesake }, 4],
  ["the repeats", { repeats: 2 }, 8],
])("after a change of %s, only what is untouched is reused", async (_, change, kept) => {
  const dir = temporaryFolder();
  await study({ dir });
  expect(await study({ dir, ...change })).toEqual({ result: (await study(change)).result, kept });
});

test("a new report takes away the old one's tables, and no other file", async () => {
  const dir = temporaryFolder();
  writeFileSync(join(dir, "mine.csv"), "");
  await study({ dir }, evaluate);
  expect(readdirSync(dir)).toContain("effort.svg");
  await study({ dir, paths: projects().map((project) => ({ ...project, size: null })) }, evaluate);
  expect(readdirSync(dir)).not.toContain("effort.svg");
  expect(readdirSync(dir)).toEqual(expect.arrayContaining(["mine.csv", "report.html"]));
});

test("a damaged task is run again", async () => {
  const dir = temporaryFolder();
  const { result } = await study({ dir });
  const [cut, edited] = taskFiles(dir).map((name) => join(dir, "tasks", name));
  truncateSync(cut, 100);
  writeFileSync(edited, readFileSync(edited, "utf8").replace(/"auc":[\d.]+/, '"auc":1'));
  expect(await study({ dir })).toEqual({ result, kept: 4 });
  expect(await study({ dir })).toEqual({ result, kept: 8 });
});

test("an aborted study keeps every task that it reported", async () => {
  const [dir, controller] = [temporaryFolder(), new AbortController()];
  const onProgress = ({ done }) => done === 3 && controller.abort();
  await expect(study({ dir, signal: controller.signal, onProgress })).rejects.toThrow(/abort/);
  expect(await study({ dir })).toEqual({ result: (await study()).result, kept: 6 });
});

test("a killed study resumes, and a second run on its folder is turned away", async () => {
  const [data, dir] = [temporaryFolder(), temporaryFolder()];
  for (const project of projects()) writeProject(data, project);
  const args = [
    "evaluate",
    data,
    "--protocol",
    "pairs-pooled",
    "--method",
    "tca-hybrid",
    "--repeats",
    "2",
    "--format",
    "json",
  ];
  const first = startNode([CLI, ...args, "--dir", dir, "--jobs", "1"]);
  await until(() => taskFiles(dir).length).toBeGreaterThan(0);
  first.child.kill("SIGKILL");
  expect((await first.ended).signal).toBe("SIGKILL");

  const resumed = faultcast([...args, "--dir", dir]);
  expect(resumed.stderr).toMatch(/already holds \d+ of 40 trials/);
  expect(resumed.stdout).toBe(faultcast(args).stdout);
  expect(readdirSync(dir)).toContain("report.html");

  const second = await withFolderLock(dir, async () => faultcast([...args, "--dir", dir]));
  expect(second.status).toBe(2);
  expect(second.stderr).toContain(`Another run (process ${process.pid}) is using ${dir}`);
}, 120_000);

test("of two calls on one folder, one runs", async () => {
  const dir = temporaryFolder();
  const outcomes = await Promise.allSettled([study({ dir }), study({ dir })]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

test.each([
  ['{ "faultcast": "study", "format": 2 }', /format 2.*Update faultcast/],
  ['{ "title": "My study" }', /not faultcast's/],
  ["{", /damaged/],
])("the record %s is refused and left alone", async (text, message) => {
  const dir = temporaryFolder();
  writeFileSync(join(dir, "study.json"), text);
  await expect(study({ dir })).rejects.toThrow(message);
  expect(readFileSync(join(dir, "study.json"), "utf8")).toBe(text);
});

test("the data's own folder is refused", async () => {
  const dir = temporaryFolder();
  const paths = projects().map((project) => writeProject(dir, project));
  await expect(study({ dir, paths })).rejects.toThrow(/folder of its own/);
});

test("a stored folder of format 1 opens whole, and a trial serves only the build that made it", async () => {
  // Made by: faultcast evaluate data --protocol within --method size --dir folder. The data is generated.
  const copy = temporaryFolder();
  cpSync(fileURLToPath(new URL("../fixtures/study-format-1", import.meta.url)), copy, { recursive: true });
  const options = { paths: join(copy, "data"), protocol: "within", method: "size" };
  const dir = join(copy, "folder");
  onTestFinished(() => vi.doUnmock("../../src/base/package.js"));
  async function resumeAs(build) {
    vi.resetModules();
    vi.doMock("../../src/base/package.js", async (original) => ({ ...(await original()), BUILD: build }));
    return study({ ...options, dir }, (await import("../../src/index.js")).evaluate);
  }
  const { results } = (await study(options)).result;
  const stored = taskFiles(dir);
  expect(await resumeAs("one")).toMatchObject({ kept: 0, result: { results } });
  expect(await resumeAs("two")).toMatchObject({ kept: 0 });
  expect(await resumeAs("one")).toMatchObject({ kept: 2, result: { results } });
  expect(taskFiles(dir)).toEqual(expect.arrayContaining(stored));
});
